package files

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
)

// Replacement is the new content of a file.
type Replacement struct {
	Name string
	Old  string // the content from which Text was made
	Text string
	// Create, if it is not zero, says that there was no such file, and is the mode of the new one.
	Create fs.FileMode
}

var errChanged = errors.New("it has changed since it was read")

// Replace gives files new content: all of them, or none. It refuses a file that the user may not write, or that no
// longer holds its old content. A file keeps its mode, owner, group, extended attributes and links.
func Replace(replacements []Replacement) error {
	files := make([]*staged, len(replacements))
	here := workingFolder()
	for i, r := range replacements {
		files[i] = &staged{Replacement: r, path: From(here, followLinks(r.Name))}
	}
	unlock := lockFolders(files)
	defer unlock()
	signals, release := holdSignals()
	defer release()
	defer func() {
		for _, file := range files {
			file.discard()
		}
	}()

	for _, file := range files {
		if err := file.stage(); err != nil {
			return file.failure(err)
		}
		if len(signals) > 0 {
			return errors.New("the run was interrupted, so no file was changed")
		}
	}
	for done, file := range files {
		if err := file.commit(); err != nil {
			return undo(files[:done], file.failure(err))
		}
	}
	return nil
}

// Write gives a file content that was not made from what it holds, and makes the file with a mode if there is none.
func Write(name, text string, mode fs.FileMode) error {
	old, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return Replace([]Replacement{{Name: name, Text: text, Create: mode}})
	}
	if err != nil || string(old) == text {
		return err
	}
	return Replace([]Replacement{{Name: name, Old: string(old), Text: text}})
}

func undo(files []*staged, cause error) error {
	for _, file := range files {
		if err := file.undo(); err != nil {
			cause = fmt.Errorf("%w, but for %s, which cannot be put back: %w", cause, file.Name, err)
		}
	}
	return cause
}

// lockFolders makes two runs take turns. A rename would leave the lock of a file behind, so it locks the folders,
// and in one order, so that no two runs wait for each other.
func lockFolders(files []*staged) (unlock func()) {
	paths := map[string]bool{}
	for _, file := range files {
		paths[filepath.Dir(file.path)] = true
	}
	var folders []*os.File
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if folder, err := os.Open(path); err == nil {
			lock(folder)
			folders = append(folders, folder)
		}
	}
	return func() {
		for _, folder := range folders {
			_ = folder.Close()
		}
	}
}

// holdSignals keeps a signal from ending the process until release is called.
func holdSignals() (received <-chan os.Signal, release func()) {
	signals := make(chan os.Signal, 1)
	for _, ending := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(ending) {
			signal.Notify(signals, ending)
		}
	}
	return signals, func() {
		signal.Stop(signals)
		if len(signals) == 0 {
			return
		}
		if self, err := os.FindProcess(os.Getpid()); err == nil {
			_ = self.Signal(<-signals)
		}
	}
}
