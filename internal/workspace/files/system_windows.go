package files

import (
	"math"
	"os"

	"golang.org/x/sys/windows"
)

// lock waits for other runs, and holds until the file is closed. It does nothing to a folder.
func lock(file *os.File) {
	_ = windows.LockFileEx(windows.Handle(file.Fd()), windows.LOCKFILE_EXCLUSIVE_LOCK, 0, math.MaxUint32, math.MaxUint32, new(windows.Overlapped))
}

// makeAlike never can, since a new file takes its rights from its folder.
func makeAlike(_, _ *os.File) bool { return false }
