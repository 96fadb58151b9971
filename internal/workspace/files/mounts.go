package files

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Mounts is a file system that holds only some folders, each at a path of the user's choice.
// No link leads out of a folder.
type Mounts map[string]string

// SplitMount reads a spec of the form PATH=FOLDER, or FOLDER for one that keeps its own path.
func SplitMount(spec string) (at, folder string) {
	if at, folder, moved := strings.Cut(spec, "="); moved {
		return at, folder
	}
	return spec, spec
}

// Mount reads specs as SplitMount does. With no specs it returns nil.
func Mount(specs []string) (fs.FS, error) {
	if len(specs) == 0 {
		return nil, nil
	}
	mounts := Mounts{}
	for _, spec := range specs {
		at, folder := SplitMount(spec)
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("%s is not a folder", folder)
		}
		if err := CheckGiven(folder); err != nil {
			return nil, err
		}
		name := path.Clean("/" + filepath.ToSlash(at))[1:]
		mounts[cmp.Or(name, ".")] = folder
	}
	return mounts, nil
}

// Open opens a file in the innermost folder that holds its name.
func (m Mounts) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	folder, inside, found := m.find(name)
	if !found {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return os.OpenInRoot(folder, inside)
}

// HostPath returns the user's own path for a name, or the name itself if no folder holds it.
func (m Mounts) HostPath(name string) string {
	folder, inside, found := m.find(name)
	if !found {
		return name
	}
	return filepath.Join(folder, filepath.FromSlash(inside))
}

// find returns the innermost folder that holds a name, and the path inside that folder.
func (m Mounts) find(name string) (folder, inside string, found bool) {
	inside = "."
	for at := name; ; at = path.Dir(at) {
		folder, found = m[at]
		if found || at == path.Dir(at) {
			return folder, inside, found
		}
		inside = path.Join(path.Base(at), inside)
	}
}
