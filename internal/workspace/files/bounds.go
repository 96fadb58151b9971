package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Bounds are the folders that a project's names and links may lead to, since its author may be a stranger.
// The nil Bounds hold every path. They are safe for concurrent use.
type Bounds struct {
	mutex   sync.Mutex
	folders []string // real paths
	name    string   // for messages
}

// BoundsOf returns the bounds for the paths that the user gave: the git work tree of each, and for one that is in
// none, its own folder and the working directory.
func BoundsOf(paths ...string) *Bounds {
	bounds := &Bounds{name: "the git work tree"}
	seen := map[string]bool{}
	for _, path := range paths {
		folder := FolderOf(path)
		if seen[folder] {
			continue
		}
		seen[folder] = true
		if tree := WorkTree(folder); tree != "" {
			bounds.Add(tree)
			continue
		}
		bounds.name = "the working directory and the folders that were given"
		bounds.Add(".")
		bounds.Add(folder)
	}
	return bounds
}

// Add lets names lead into one more folder.
func (b *Bounds) Add(folder string) {
	if b == nil {
		return
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if path := Locate(folder); !slices.Contains(b.folders, path) {
		b.folders = append(b.folders, path)
	}
}

// Check refuses a name that leads out of bounds, whether or not there is such a file. That includes .git, where
// a CI job keeps its token.
func (b *Bounds) Check(name string) error {
	if b == nil {
		return nil
	}
	path := Locate(name)
	isGit := func(part string) bool { return strings.EqualFold(part, ".git") }
	reason := fmt.Errorf("it leads outside %s", b.name)

	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, folder := range b.folders {
		inside, isInside := Inside(folder, path)
		if !isInside {
			continue
		}
		if !slices.ContainsFunc(strings.Split(inside, string(filepath.Separator)), isGit) {
			return nil
		}
		reason = errors.New("it leads into .git")
	}
	return &OutsideError{Name: name, reason: reason}
}

// OutsideError is a name that leads out of bounds.
type OutsideError struct {
	Name   string
	reason error
}

func (e *OutsideError) Error() string { return "cannot use " + e.Name + ": " + e.reason.Error() }

// CheckGiven refuses a path that the user gave, if a link that may have come with a git work tree leads it out of that.
func CheckGiven(path string) error {
	tree := WorkTree(path)
	if tree == "" || Locate(path) == absolute(path) {
		return nil
	}
	return BoundsOf(tree).Check(path)
}

// WorkTree returns the root of the git work tree that holds a path, or "". It follows no link inside a work tree,
// which would let the tree choose its own bounds.
func WorkTree(path string) string {
	var folders []string
	for at := absolute(path); !slices.Contains(folders, at); at = filepath.Dir(at) {
		folders = append(folders, at)
	}
	tree := ""
	for _, folder := range slices.Backward(folders) {
		if tree != "" && isLink(folder) {
			break
		}
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			tree = folder
		}
	}
	return tree
}

func isLink(name string) bool {
	info, err := os.Lstat(name)
	return err == nil && info.Mode().Type() == fs.ModeSymlink
}
