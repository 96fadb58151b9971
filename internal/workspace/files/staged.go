package files

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// staged is a Replacement on its way. The new content waits in a temporary file, which is then renamed. If that
// cannot be made the same as the old file in all else, the old file is overwritten instead.
type staged struct {
	Replacement
	path      string // behind any links
	temporary string
	overwrite bool
}

func (s *staged) failure(err error) error {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	}
	return fmt.Errorf("cannot write %s: %w; no file was changed", s.Name, err)
}

func (s *staged) stage() error {
	if s.Create != 0 {
		if isLink(s.path) {
			return errors.New("it is a link that leads nowhere")
		}
		return s.writeTemporary(nil)
	}
	if info, err := os.Stat(s.path); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	old, err := os.OpenFile(s.path, os.O_RDWR, 0) // a rename would not ask for the right to write
	if err != nil {
		return err
	}
	defer old.Close()
	if err := expectContent(old, s.Old); err != nil {
		return err
	}
	return s.writeTemporary(old)
}

func (s *staged) writeTemporary(old *os.File) error {
	name := filepath.Join(filepath.Dir(s.path), ".patchbay-"+rand.Text())
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, cmp.Or(s.Create, 0o600))
	if err != nil {
		return err
	}
	s.temporary = name
	_, err = file.WriteString(s.Text)
	s.overwrite = old != nil && !makeAlike(file, old)
	return cmp.Or(err, file.Sync(), file.Close())
}

// commit looks at the file once more, since an editor takes no lock and staging many files takes a while.
func (s *staged) commit() error {
	if s.overwrite {
		s.discard() // which frees the room that is needed
		return overwrite(s.path, s.Old, s.Text)
	}
	current, err := os.ReadFile(s.path)
	switch {
	case s.Create != 0 && errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case string(current) != s.Old && string(current) != s.Text:
		return errChanged
	}
	if err := os.Rename(s.temporary, s.path); err != nil {
		return err
	}
	s.temporary = ""
	return nil
}

func (s *staged) undo() error {
	if s.Create != 0 {
		return os.Remove(s.path)
	}
	return overwrite(s.path, s.Text, s.Old)
}

func (s *staged) discard() {
	if s.temporary != "" {
		_ = os.Remove(s.temporary)
		s.temporary = ""
	}
}

// overwrite changes a file where it stands, and puts the old text back if that fails.
func overwrite(path, old, text string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	lock(file)
	if expectContent(file, text) == nil { // it has been written by another of its names
		return nil
	}
	if err := expectContent(file, old); err != nil {
		return err
	}
	if err := setContent(file, text); err != nil {
		return errors.Join(err, setContent(file, old))
	}
	return nil
}

func setContent(file *os.File, text string) error {
	if _, err := file.WriteAt([]byte(text), 0); err != nil {
		return err
	}
	return cmp.Or(file.Truncate(int64(len(text))), file.Sync())
}

func expectContent(file *os.File, text string) error {
	content, err := io.ReadAll(io.NewSectionReader(file, 0, int64(len(text))+1))
	if err == nil && string(content) != text {
		return errChanged
	}
	return err
}
