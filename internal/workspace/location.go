package workspace

import (
	"path/filepath"
	"strings"
)

// Location is an absolute path, split into its names.
type Location []string

// LocationOf returns the location of a file or a folder.
func LocationOf(path string) Location {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return strings.Split(filepath.ToSlash(path), "/")
}

// Folder returns the path of the folder that holds a file.
func (l Location) Folder() string { return strings.Join(l[:len(l)-1], "/") }
