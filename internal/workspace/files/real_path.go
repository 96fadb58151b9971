package files

import (
	"os"
	"path/filepath"
	"strings"
)

// Distinct drops each name that leads to the same file as one before it, so that no file is patched twice.
func Distinct(names []string) []string {
	var distinct []string
	seen := map[string]bool{}
	here := workingFolder()
	for _, name := range names {
		path := From(here, followLinks(name))
		if !seen[path] {
			seen[path] = true
			distinct = append(distinct, name)
		}
	}
	return distinct
}

// RealPath returns the path of the file behind any links, from the working folder if the file is below that.
func RealPath(name string) string {
	here := workingFolder()
	path := From(here, followLinks(name))
	if relative, isInside := Inside(here, path); isInside {
		return relative
	}
	return path
}

// Locate returns the absolute path of the file behind any links.
func Locate(name string) string { return absolute(followLinks(name)) }

// followLinks follows links as far as the path exists. It does not clean the path first, because "link/.." is the
// folder above the link's target.
func followLinks(name string) string {
	if path, err := filepath.EvalSymlinks(name); err == nil {
		return path
	}
	folder, base := filepath.Split(strings.TrimRight(filepath.FromSlash(name), string(filepath.Separator)))
	if folder == "" || base == "" {
		return name
	}
	return filepath.Join(followLinks(folder), base)
}

func absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return From(workingFolder(), path)
}

// From returns a path that is written relative to a folder, unless it is absolute.
func From(folder, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

// Inside returns the way from a folder to a path, and reports whether the path is in it. It follows no link.
func Inside(folder, path string) (string, bool) {
	inside, err := filepath.Rel(folder, path)
	return inside, err == nil && filepath.IsLocal(inside)
}

// workingFolder has no link in it, as the shell's name for it may.
func workingFolder() string {
	here, _ := os.Getwd()
	return followLinks(here)
}
