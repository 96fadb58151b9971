//go:build unix

package files

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner matters where root edits a user's checkout, as in a container. Others may not give a file away.
func keepOwner(file *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid))
	}
}
