package diff

import (
	"path/filepath"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// Version is one side of a comparison.
type Version struct {
	*project.Project
	root workspace.Location
}

// Read reads a file, or a folder and all below it.
func Read(reader *workspace.Reader, path string) (Version, error) {
	path = withoutDots(path)
	root := workspace.LocationOf(path)
	if files.IsFolder(path) {
		path = files.Below(path)
	}
	p, err := project.Load(reader, path)
	return Version{Project: p, root: root}, err
}

func withoutDots(path string) string {
	if filepath.Base(path) == "..." {
		return filepath.Dir(path)
	}
	return path
}

// within returns the part of a location below the root. One that is elsewhere is taken to stand at the top.
func (v Version) within(location workspace.Location) workspace.Location {
	if len(location) >= len(v.root) && slices.Equal(location[:len(v.root)], v.root) {
		return location[len(v.root):]
	}
	return location[len(location)-1:]
}

// counterpart returns where a file of another version would stand in this one.
func (v Version) counterpart(other Version, location workspace.Location) workspace.Location {
	return slices.Concat(v.root, other.within(location))
}
