package diff

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// followMoves finds the folders from which Compositions have moved into the one that is compared, and moves in the
// mirror all that has gone from those. Their resources would otherwise all look new.
func (b *base) followMoves(ctx context.Context) error {
	gone := b.gone(b.folder)
	documents := slices.DeleteFunc(slices.Clone(gone), func(path string) bool { return !files.HoldsDocuments(path) })
	if err := b.writeExactly(ctx, documents); err != nil {
		return err
	}
	moves := map[string]string{} // from an old folder to a new one
	for _, path := range documents {
		held, _ := b.newer.Reader().Within(nil).Resources(b.mirrored(path)) // what does not parse holds no Composition
		for _, doc := range held {
			if successor := b.successorOf(doc); successor.Exists() && !b.wasThere(successor) {
				from, to := b.withoutSharedEnd(filepath.Dir(path), filepath.Dir(files.Locate(successor.File.Path)))
				moves[from] = to
			}
		}
	}
	moved := map[string]string{}
	for _, path := range gone {
		for from := filepath.Dir(path); isIn(from)(b.top) && moved[path] == ""; from = filepath.Dir(from) {
			if inside, _ := files.Inside(from, path); moves[from] != "" {
				moved[path] = filepath.Join(moves[from], inside)
			}
		}
	}
	errs := []error{b.writeExactly(ctx, slices.Collect(maps.Keys(moved)))}
	for from, to := range moved {
		to = b.mirrored(to)
		if _, err := os.Lstat(to); err == nil {
			to = filepath.Join(filepath.Dir(to), "moved-"+filepath.Base(to))
		}
		b.origins[to] = from
		errs = append(errs, os.MkdirAll(filepath.Dir(to), 0o700), os.Rename(b.mirrored(from), to))
	}
	return errors.Join(errs...)
}

func (b *base) writeExactly(ctx context.Context, paths []string) error {
	s := selection{files: map[string]bool{}}
	for _, path := range paths {
		s.files[path] = true
	}
	return b.write(ctx, s, b.scratch)
}

// successorOf returns the new version's Composition or XRD that an old document has become, or the zero Document.
func (b *base) successorOf(doc workspace.Document) workspace.Document {
	if object.IsXRD(doc.Value) {
		return b.newer.XRDFor(project.DefinedKind(doc.Value), b.newer.root)
	}
	candidates := b.newer.CompositionsFor(project.ComposedKind(doc.Value))
	if project.RoleOf(doc.Value) != project.Composition || len(candidates) == 0 {
		return workspace.Document{}
	}
	isNamesake := func(c workspace.Document) bool { return object.Name(c.Value) == object.Name(doc.Value) }
	return candidates[max(slices.IndexFunc(candidates, isNamesake), 0)]
}

// wasThere reports whether the old version has a document of the new one in the same file.
func (b *base) wasThere(doc workspace.Document) bool {
	held, _ := b.newer.Reader().Within(nil).Resources(b.mirrored(files.Locate(doc.File.Path))) // the file may be new
	return slices.ContainsFunc(held, func(old workspace.Document) bool { return object.Title(old.Value) == object.Title(doc.Value) })
}

// withoutSharedEnd takes the same last names off two folders, as long as the second is below the one that is compared.
func (b *base) withoutSharedEnd(from, to string) (string, string) {
	for to != b.folder && from != b.top && filepath.Base(from) == filepath.Base(to) {
		from, to = filepath.Dir(from), filepath.Dir(to)
	}
	return from, to
}
