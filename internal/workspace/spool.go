package workspace

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

const mostSpooledInMemory = 16 << 20

// Spool holds output back until it is known to be whole. Past a few megabytes it uses a temporary file, which only
// its user can read. The zero value is empty.
type Spool struct {
	held [][]byte // in parts, since one buffer that doubles would take twice the memory
	size int
	file *os.File
}

func (s *Spool) Write(data []byte) (int, error) {
	if s.file == nil && s.size+len(data) <= mostSpooledInMemory {
		s.held = append(s.held, bytes.Clone(data))
		s.size += len(data)
		return len(data), nil
	}
	if s.file == nil {
		file, err := os.CreateTemp("", "patchbay-")
		if err != nil {
			return 0, fmt.Errorf("a long result needs a temporary file: %w", err)
		}
		_ = os.Remove(file.Name()) // so that no signal leaves it behind; Windows refuses, and Close tries again
		s.file = file
	}
	return s.file.Write(data)
}

// Release writes out what the spool holds.
func (s *Spool) Release(to io.Writer) error {
	for _, part := range s.held {
		if _, err := to.Write(part); err != nil {
			return err
		}
	}
	if s.file == nil {
		return nil
	}
	if _, err := s.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	_, err := io.Copy(to, s.file)
	return err
}

// Close drops the temporary file, if there is one.
func (s *Spool) Close() {
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
