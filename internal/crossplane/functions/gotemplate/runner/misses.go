package runner

import (
	"text/template/parse"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/spelling"
)

// Miss is a field of the data that a template names and did not find, beside one that looks like it.
type Miss struct {
	Line      int
	Parent    document.Path
	Key       string
	LookAlike string
}

type missedField struct {
	node   parse.Node
	parent *place
	key    string
}

func (r *run) noteMiss(node parse.Node, entries dict, key string) error {
	const mostCompared = 10_000
	parent := r.placeOf(entries)
	if parent == nil || len(r.compared) >= mostCompared || !r.template.Names(key) {
		return nil
	}
	field := missedField{node: node, parent: parent, key: key}
	if r.compared[field] || parent.value.Get(key).Exists() { // the template may have unset it
		return nil
	}
	if r.compared == nil {
		r.compared = map[missedField]bool{}
	}
	r.compared[field] = true
	if err := r.spend(0, parent.value.Len()*len(key)); err != nil {
		return err
	}
	for other := range parent.value.Keys() {
		if spelling.LooksAlike(key, other) {
			line := r.template.Line(int(node.Position()))
			r.output.Misses = append(r.output.Misses, Miss{Line: line, Parent: parent.path(), Key: key, LookAlike: other})
			break
		}
	}
	return nil
}
