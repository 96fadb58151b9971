package guard

import (
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// A denied path that misses a field only by its form still denies it, since its author cannot have meant anything else.
// An allowed one allows nothing then, which is safe, and is soon noticed.

// deniedByForm is denied for a child of the value that n has reached, by the paths that do not spell it exactly.
func (c *comparison) deniedByForm(child document.Change, segment document.Segment, n *node) error {
	if !segment.IsIndex() {
		return c.deniedChild(child, n.underOtherForm(segment.Key))
	}
	if !n.hasKeys {
		return nil
	}
	// c.0.image, c.app.image and c.image, where c is a list.
	for _, key := range []string{strconv.Itoa(segment.Index), child.Before.Get("name").Str(), child.After.Get("name").Str()} {
		if err := c.denied(child, n.children[document.Key(key)]); err != nil {
			return err
		}
	}
	return c.denied(child, &node{children: n.children, hasKeys: true})
}

// underOtherForm returns the level that a key leads to if a path has it without its brackets, as in
// labels.example.org/team, or as an index, as in ports[80]. It is nil if none has.
func (n *node) underOtherForm(key string) *node {
	if !strings.Contains(key, ".") {
		if !n.inside.Has(document.Array) {
			return nil
		}
		if index, err := strconv.Atoi(key); err == nil && index >= 0 {
			return n.children[document.Index(index)]
		}
		return nil
	}
	for part := range strings.SplitSeq(key, ".") {
		if n = n.children[document.Key(part)]; n == nil {
			break
		}
	}
	return n
}

func (list nodes) deniedUnderKey(key string) nodes {
	below := list.underKey(key)
	for _, n := range list {
		below = below.with(n.underOtherForm(key))
	}
	return below
}

// withoutSlashes returns spec.image for spec/image, as kustomize spells a path. Such a key is possible too.
func withoutSlashes(path fieldpath.Path, limits *limit.Limits) (fieldpath.Path, bool) {
	text := path.String()
	if !strings.Contains(text, "/") || strings.ContainsAny(text, `.['"`) {
		return path, false
	}
	nested, err := fieldpath.Parse(strings.ReplaceAll(text, "/", "."), limits)
	return nested, err == nil
}
