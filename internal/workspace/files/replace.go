package files

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Replacement is the new content of a file that exists.
type Replacement struct {
	Name string
	Text string
}

// Replace gives files new content. It first writes each to a temporary file beside it, so that a full disk or a
// folder that is read-only changes none of them, and then renames them all. A file keeps its mode and, where the
// caller may set it, its owner. A symbolic link stays, and the file behind it is replaced.
func Replace(replacements []Replacement) error {
	var waiting []staged
	defer func() {
		for _, file := range waiting {
			_ = os.Remove(file.temporary)
		}
	}()

	for _, r := range replacements {
		file, err := stage(r)
		if err != nil {
			return fmt.Errorf("cannot write %s, so no file was changed: %w", r.Name, err)
		}
		waiting = append(waiting, file)
	}
	for done, r := range replacements {
		if err := os.Rename(waiting[0].temporary, waiting[0].final); err != nil {
			return fmt.Errorf("cannot replace %s, after %d of %d files were changed: %w", r.Name, done, len(replacements), err)
		}
		waiting = waiting[1:]
	}
	return nil
}

// staged is a new file that waits to take the place of another.
type staged struct {
	temporary, final string
}

func stage(r Replacement) (staged, error) {
	final, err := filepath.EvalSymlinks(r.Name)
	if err != nil {
		return staged{}, err
	}
	old, err := os.Stat(final)
	if err != nil {
		return staged{}, err
	}
	if !old.Mode().IsRegular() {
		return staged{}, errors.New("it is not a regular file")
	}

	file, err := os.CreateTemp(filepath.Dir(final), ".patchbay-*")
	if err != nil {
		return staged{}, err
	}
	_, writeErr := file.WriteString(r.Text)
	keepOwner(file, old)
	if err := errors.Join(writeErr, file.Chmod(old.Mode()), file.Sync(), file.Close()); err != nil {
		return staged{}, errors.Join(err, os.Remove(file.Name()))
	}
	return staged{temporary: file.Name(), final: final}, nil
}

// Distinct drops each name that leads to the same file as one before it, so that no file is patched twice.
func Distinct(names []string) []string {
	var distinct []string
	seen := map[string]bool{}
	for _, name := range names {
		path := RealPath(name)
		if !seen[path] {
			seen[path] = true
			distinct = append(distinct, name)
		}
	}
	return distinct
}

// RealPath returns the path of the file behind any links, from the working folder if the file is below that.
// A name that leads to no file is returned as it is.
func RealPath(name string) string {
	path, err := resolve(name)
	if err != nil {
		return name
	}
	here, err := resolve(".")
	if err != nil {
		return path
	}
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}

func resolve(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}
