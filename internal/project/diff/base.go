package diff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// ReadBase reads a version's folder as git has it at the merge base of a revision and HEAD, and some more paths that
// the user gave. Its files go by the name REVISION:PATH. They are in a temporary folder until Close.
func (v *Version) ReadBase(ctx context.Context, reader *workspace.Reader, revision string, more []string) (*Version, error) {
	if !files.IsFolder(v.folder) {
		return nil, fmt.Errorf("%s is not a folder", v.folder)
	}
	r, err := repositoryOf(ctx, v.folder)
	if err != nil {
		return nil, err
	}
	commit, err := r.mergeBase(ctx, revision)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "patchbay-base-")
	if err != nil {
		return nil, err
	}
	b := base{newer: v, reader: reader, scratch: files.Locate(scratch), folder: files.Locate(v.folder), origins: map[string]string{}}
	old, err := b.read(ctx, r, commit, more)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(scratch))
	}
	old.Rename(func(path string) string { return b.nameOf(path, revision) })
	v.tree = r.top
	return old, nil
}

// base is an old version as it is being read.
type base struct {
	*checkout
	newer           *Version
	reader          *workspace.Reader
	scratch, folder string
	origins         map[string]string // where each file that has moved used to be, by its path in the mirror
}

func (b *base) read(ctx context.Context, r repository, commit string, more []string) (*Version, error) {
	// The mirror ends in the work tree's own path, so that --exclude leaves the same files out of both versions.
	mirror := filepath.Join(b.scratch, r.top[len(filepath.VolumeName(r.top)):])
	var err error
	if b.checkout, err = newCheckout(ctx, r, commit, mirror, b.scratch); err != nil {
		return nil, err
	}
	if b.newer.ignored, err = r.ignored(ctx); err != nil {
		return nil, err
	}
	wanted := selection{documents: []string{b.folder}}
	if b.newer.hasUnseenCode() {
		more = append(more, b.folder)
	}
	for _, path := range slices.Concat(more, b.newer.ChartFolders, b.newer.EmbeddingPaths()) {
		folder, _ := files.SplitBelow(path)
		wanted.whole = append(wanted.whole, files.Locate(folder))
	}
	if err := b.write(ctx, wanted, b.scratch); err != nil {
		return nil, err
	}
	// The empty .git bounds the links in the mirror, as the real one does in the work tree.
	err = errors.Join(os.MkdirAll(b.mirrored(b.folder), 0o700), os.MkdirAll(filepath.Join(mirror, ".git"), 0o700), b.followMoves(ctx))
	if err != nil {
		return nil, err
	}

	// The revision may be from before the project, and hold nothing or only hidden files, such as a workflow.
	old := newVersion(b.mirrored(b.folder))
	old.Project = project.New(b.reader, old.folder)
	found, err := b.reader.Walker.Find(files.Below(old.folder))
	if err == nil && len(found.Files) > 0 {
		old.Project, err = project.Load(b.reader, files.Below(old.folder))
	}
	old.tree = mirror
	old.scratch = b.scratch
	return old, err
}

func (b *base) mirrored(path string) string {
	inside, _ := files.Inside(b.top, path)
	return filepath.Join(b.mirror, inside)
}

// nameOf returns the name of a file of the mirror, spelt from where the user spelt the folder.
func (b *base) nameOf(path, revision string) string {
	inside, isMirrored := files.Inside(b.mirror, path)
	if !isMirrored {
		return path
	}
	origin := cmp.Or(b.origins[path], filepath.Join(b.top, inside))
	way, _ := filepath.Rel(b.folder, origin)
	return revision + ":" + filepath.Join(b.newer.folder, way)
}
