package workspace

import (
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// LoadCatalog reads the CRDs and XRDs in the .yaml, .yml and .json files below a folder.
func LoadCatalog(folder string, limits *limit.Limits) (*schema.Catalog, error) {
	names, err := MountedFiles(folder)
	if err != nil {
		return nil, err
	}
	catalog, err := schema.LoadCatalog(names, limits)
	if err == nil && catalog.IsEmpty() {
		return nil, PathErrorf("there is no CRD or XRD in %s", folder)
	}
	return catalog, err
}

// MountedFiles lists the files that LoadCatalog and LoadSpecs may read. It follows links, since a mounted ConfigMap
// shows each file as a link into a hidden directory.
func MountedFiles(folder string) ([]string, error) {
	found, err := files.Walker{FollowLinks: true}.Find(files.Below(folder))
	return found.Files, err
}
