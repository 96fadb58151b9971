package diff

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// checkout writes files of a commit into a mirror of the work tree, as git would write them into that: through the
// user's filters, and with no regard to export-ignore. It has an index of its own.
type checkout struct {
	repository
	mirror    string
	variables []string
	entries   []entry
	current   map[string]entry // the work tree's index
	written   map[string]bool
}

func newCheckout(ctx context.Context, r repository, commit, mirror, scratch string) (*checkout, error) {
	folder, err := os.MkdirTemp(scratch, "index-")
	if err != nil {
		return nil, err
	}
	c := &checkout{repository: r, mirror: mirror, variables: []string{"GIT_INDEX_FILE=" + filepath.Join(folder, "index")}}
	c.current = map[string]entry{}
	c.written = map[string]bool{}
	current, err := r.entries(ctx, nil)
	for _, e := range current {
		c.current[e.name] = e
	}
	if err == nil {
		_, err = c.git(ctx, "", "read-tree", commit)
	}
	if err == nil {
		c.entries, err = r.entries(ctx, c.variables)
	}
	return c, err
}

func (c *checkout) git(ctx context.Context, input string, args ...string) (string, error) {
	plain := []string{"-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull}
	return c.runWith(ctx, c.variables, input, append(plain, args...)...)
}

// selection says which files to write. Its paths are real ones in the work tree.
type selection struct {
	documents []string // folders whose YAML and JSON files are wanted
	whole     []string // folders all of whose files are wanted, or single files
	files     map[string]bool
}

func isIn(path string) func(folder string) bool {
	return func(folder string) bool {
		return path == folder || strings.HasPrefix(path, folder+string(filepath.Separator))
	}
}

func (s selection) has(path string) bool {
	return s.files[path] || slices.ContainsFunc(s.whole, isIn(path)) || files.HoldsDocuments(path) && slices.ContainsFunc(s.documents, isIn(path))
}

// touches reports whether anything in a folder may be wanted.
func (s selection) touches(folder string) bool {
	return slices.ContainsFunc(slices.Concat(s.documents, s.whole), func(path string) bool { return isIn(folder)(path) || isIn(path)(folder) })
}

// write writes the files of a selection, and then those that its links lead to.
func (c *checkout) write(ctx context.Context, s selection, scratch string) error {
	var names, links []string
	for _, e := range c.entries {
		path := filepath.Join(c.top, e.name)
		isWanted := s.has(path) || (e.isSubmodule() || e.isLink()) && s.touches(path)
		if !isWanted || c.written[e.name] {
			continue
		}
		c.written[e.name] = true
		isAbsent, err := c.isLeftOut(e)
		switch {
		case err != nil:
			return err
		case isAbsent:
		case e.isSubmodule():
			if err := c.writeSubmodule(ctx, e, s, scratch); err != nil {
				return err
			}
		case e.isLink():
			links = append(links, e.name)
		default:
			names = append(names, e.name)
		}
	}
	if len(names)+len(links) == 0 {
		return nil
	}
	input := strings.Join(slices.Concat(names, links), "\x00") + "\x00"
	if _, err := c.git(ctx, input, "checkout-index", "--prefix="+c.mirror+"/", "-z", "--stdin"); err != nil {
		return err
	}
	return c.write(ctx, c.targetsOf(links), scratch)
}

// targetsOf also points a link that has an absolute path in the work tree at the mirror.
func (c *checkout) targetsOf(links []string) (targets selection) {
	for _, name := range links {
		link := filepath.Join(c.mirror, name)
		target, err := os.Readlink(link)
		if inside, isInside := files.Inside(c.top, target); err == nil && filepath.IsAbs(target) && isInside && os.Remove(link) == nil {
			_ = os.Symlink(filepath.Join(c.mirror, inside), link) // reading it will fail if this does
			targets.whole = append(targets.whole, target)
		} else if err == nil {
			targets.whole = append(targets.whole, filepath.Join(c.top, filepath.Dir(name), target))
		}
	}
	return targets
}

// isLeftOut reports whether the work tree lacks an entry only because it was not checked out. Both versions do without
// such an entry, which is right only if it has not changed.
func (c *checkout) isLeftOut(e entry) (bool, error) {
	current, isTracked := c.current[e.name]
	witness := filepath.Join(c.top, e.name)
	if e.isSubmodule() {
		witness = filepath.Join(witness, ".git")
	} else if !current.isSkipped {
		return false, nil
	}
	if _, err := os.Lstat(witness); err == nil {
		return false, nil
	}
	if !isTracked || current.object != e.object {
		return true, fmt.Errorf("%s has changed, and is not checked out", e.name)
	}
	return true, nil
}

func (c *checkout) writeSubmodule(ctx context.Context, e entry, s selection, scratch string) error {
	r, err := repositoryAt(ctx, filepath.Join(c.top, e.name), environment())
	if err != nil {
		return err
	}
	inner, err := newCheckout(ctx, r, e.object, filepath.Join(c.mirror, e.name), scratch)
	if err != nil {
		return fmt.Errorf("the submodule %s lacks its old commit %.12s; fetch that: %w", e.name, e.object, err)
	}
	return inner.write(ctx, s, scratch)
}

// gone returns the real paths of the commit's files outside a folder that the work tree no longer has.
func (c *checkout) gone(folder string) []string {
	var paths []string
	for _, e := range c.entries {
		path := filepath.Join(c.top, e.name)
		if isIn(path)(folder) || e.isSubmodule() || c.current[e.name].isSkipped {
			continue
		}
		if _, err := os.Lstat(path); err != nil {
			paths = append(paths, path)
		}
	}
	return paths
}
