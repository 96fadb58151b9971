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
	held bytes.Buffer
	file *os.File
}

func (s *Spool) Write(data []byte) (int, error) {
	if s.file == nil && s.held.Len()+len(data) <= mostSpooledInMemory {
		return s.held.Write(data)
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

// WriteTo releases what the spool holds.
func (s *Spool) WriteTo(to io.Writer) (int64, error) {
	if s.file == nil {
		return s.held.WriteTo(to)
	}
	if _, err := s.file.Seek(0, io.SeekStart); err != nil {
		return 0, err
	}
	return io.Copy(to, io.MultiReader(&s.held, s.file))
}

// Close drops the temporary file, if there is one.
func (s *Spool) Close() {
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
