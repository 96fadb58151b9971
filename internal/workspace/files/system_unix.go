//go:build linux || darwin

package files

import (
	"errors"
	"maps"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// lock waits for other runs, and holds until the file is closed. Some network file systems have no locks, and
// there only the comparison of contents is left.
func lock(file *os.File) {
	for errors.Is(unix.Flock(int(file.Fd()), unix.LOCK_EX), unix.EINTR) {
		continue
	}
}

// makeAlike gives a new file all that an old one has beside its content, and reports whether it could.
func makeAlike(file, old *os.File) bool {
	info, err := old.Stat()
	if err != nil {
		return false
	}
	stat := info.Sys().(*syscall.Stat_t)
	if stat.Nlink > 1 || file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		return false
	}
	wanted, err := attributesOf(old)
	if err != nil {
		return false
	}
	for name, value := range wanted {
		_ = unix.Fsetxattr(int(file.Fd()), name, []byte(value), 0) // the comparison below tells
	}
	if file.Chmod(info.Mode()) != nil {
		return false
	}
	got, err := attributesOf(file)
	return err == nil && maps.Equal(got, wanted)
}

// attributesOf returns a file's extended attributes, which on Linux include its access control list.
func attributesOf(file *os.File) (map[string]string, error) {
	fd := int(file.Fd())
	names, err := readSized(func(buffer []byte) (int, error) { return unix.Flistxattr(fd, buffer) })
	if errors.Is(err, unix.ENOTSUP) {
		return nil, nil
	}
	attributes := map[string]string{}
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == 0 }) {
		attributes[name], err = readSized(func(buffer []byte) (int, error) { return unix.Fgetxattr(fd, name, buffer) })
		if err != nil {
			break
		}
	}
	return attributes, err
}

// readSized makes a system call that tells the size of its answer when it is given no buffer.
func readSized(call func(buffer []byte) (int, error)) (string, error) {
	size, err := call(nil)
	if err != nil || size == 0 {
		return "", err
	}
	buffer := make([]byte, size)
	if size, err = call(buffer); err != nil {
		return "", err
	}
	return string(buffer[:size]), nil
}
