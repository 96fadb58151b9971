// Package files finds the YAML and JSON files that a command line names, and replaces files safely.
package files

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Walker finds files. The zero value leaves nothing out but what Find says.
type Walker struct {
	// Exclude holds globs. A file or folder is left out if one fits its path, or the end of its path.
	Exclude []string
	// Bounds are where a link may lead. If they are nil, they are those of the path that is walked.
	Bounds *Bounds
	// FollowLinks is for an operator's own folder. It goes into linked folders too, and wherever a link leads.
	FollowLinks bool
}

// Found is the outcome of a walk.
type Found struct {
	Files      []string
	PassedOver int // YAML and JSON files that were left out
}

// Below returns the path that stands for a folder and all below it.
func Below(folder string) string { return folder + "/..." }

// IsFolder reports whether a path stands for a folder, with or without all below it.
func IsFolder(path string) bool {
	folder, _ := SplitBelow(path)
	info, err := os.Stat(folder)
	return path != "-" && err == nil && info.IsDir()
}

// AllBelow returns a path that stands for all below it too, if it is a folder.
func AllBelow(path string) string {
	if !IsFolder(path) {
		return path
	}
	return Below(FolderOf(path))
}

// FolderOf returns the folder that a path stands for, or that holds its file.
func FolderOf(path string) string {
	folder, _ := SplitBelow(path)
	if IsFolder(folder) {
		return folder
	}
	return filepath.Dir(folder)
}

// Covers reports whether a path stands for a file, or for a folder in which a walk would look for it.
func Covers(path, name string) bool {
	folder, recursive := SplitBelow(path)
	inside, isInside := Inside(absolute(folder), absolute(name))
	return isInside && (recursive || inside == filepath.Base(inside))
}

// SplitBelow takes the dots off DIR/..., and reports whether there were any.
func SplitBelow(path string) (folder string, recursive bool) {
	if filepath.Base(path) == "..." {
		return filepath.Dir(path), true
	}
	return path, false
}

// Find returns the files at a path. DIR stands for the YAML and JSON files in a folder, and DIR/... for those
// below it too, in lexical order. Any other path is returned as it is, whether or not there is such a file.
//
// In a folder it passes over hidden names, the templates of a Helm chart, and what is not a regular file, such
// as a FIFO, which would never end.
func (w Walker) Find(path string) (Found, error) {
	for _, glob := range w.Exclude {
		if !doublestar.ValidatePattern(glob) {
			return Found{}, fmt.Errorf("%q is not a valid glob", glob)
		}
	}
	folder, recursive := SplitBelow(path)
	isFolder := IsFolder(path)
	if !recursive && !isFolder {
		if w.Excludes(path) {
			return Found{PassedOver: 1}, nil
		}
		return Found{Files: []string{path}}, nil
	}
	if w.Bounds == nil && !w.FollowLinks && isFolder {
		w.Bounds = BoundsOf(path)
	}
	if err := w.Bounds.Check(folder); err != nil {
		return Found{}, err
	}
	search := walk{Walker: w}
	if err := search.addFolder(folder, recursive, nil); err != nil {
		return Found{}, err
	}
	return search.found, nil
}

type walk struct {
	Walker
	found Found
}

// addFolder takes the folders above this one, to notice a link that leads back to one of them.
func (w *walk) addFolder(folder string, recursive bool, parents []fs.FileInfo) error {
	info, err := os.Stat(folder)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }) {
		return fmt.Errorf("%s: the link leads back to a directory that holds it", folder)
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		switch {
		case !w.entersAsFolder(path, entry):
			if err := w.addFile(path, entry); err != nil {
				return err
			}
		case !recursive:
		case w.passesOver(path) || isChartTemplates(path):
			w.found.PassedOver += countBelow(path)
		default:
			if err := w.addFolder(path, recursive, append(parents, info)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *walk) entersAsFolder(path string, entry fs.DirEntry) bool {
	return entry.IsDir() || w.FollowLinks && entry.Type() == fs.ModeSymlink && IsFolder(path)
}

// addFile takes a broken link too, so that reading it says what is wrong.
func (w *walk) addFile(path string, entry fs.DirEntry) error {
	if !HoldsDocuments(path) {
		return nil
	}
	info, err := os.Stat(path)
	if w.passesOver(path) || err == nil && !info.Mode().IsRegular() {
		w.found.PassedOver++
		return nil
	}
	if entry.Type() == fs.ModeSymlink {
		if err := w.Bounds.Check(path); err != nil {
			return fmt.Errorf("%w; --exclude leaves the link out", err)
		}
	}
	w.found.Files = append(w.found.Files, path)
	return nil
}

func (w *walk) passesOver(path string) bool {
	return strings.HasPrefix(filepath.Base(path), ".") || w.Excludes(path)
}

// Excludes reports whether a glob of Exclude fits a path.
func (w Walker) Excludes(path string) bool {
	path = strings.TrimPrefix(filepath.ToSlash(filepath.Clean(path)), "/")
	return slices.ContainsFunc(w.Exclude, func(glob string) bool {
		glob = strings.Trim(strings.TrimPrefix(strings.TrimSuffix(glob, "/..."), "./"), "/")
		return doublestar.MatchUnvalidated("**/"+glob, path)
	})
}

// isChartTemplates reports whether a folder holds a Helm chart's templates, which are not yet YAML.
func isChartTemplates(folder string) bool {
	if filepath.Base(folder) != "templates" {
		return false
	}
	_, err := os.Stat(filepath.Join(filepath.Dir(folder), "Chart.yaml"))
	return err == nil
}

// HoldsDocuments reports whether a walk takes a file of this name.
func HoldsDocuments(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}

// countBelow counts the YAML and JSON files in a folder that is passed over, where one that cannot be read is no fault.
func countBelow(folder string) (count int) {
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		}
		if !entry.IsDir() && HoldsDocuments(path) {
			count++
		}
		return nil
	})
	return count
}
