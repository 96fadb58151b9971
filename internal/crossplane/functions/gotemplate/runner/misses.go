package runner

import (
	"text/template/parse"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
)

// Miss is a field of the data that a template names and did not find, beside one that looks like it.
type Miss struct {
	Line      int
	Parent    document.Path
	Key       string
	LookAlike string
}

type missedField struct {
	node parse.Node
	key  string
}

// noteMiss looks for a look-alike of a key, until it has found one for this node.
func (r *run) noteMiss(node parse.Node, entries dict, key string) error {
	const (
		mostMisses       = 1000
		mostKeysCompared = 1_000_000
	)
	parent := r.placeOf(entries)
	if parent == nil || len(r.output.Misses) >= mostMisses || r.keysCompared > mostKeysCompared || !r.template.Names(key) {
		return nil
	}
	field := missedField{node: node, key: key}
	if r.missed[field] || parent.value.Get(key).Exists() { // the template may have unset it
		return nil
	}
	r.keysCompared += parent.value.Len()
	if err := r.spend(0, parent.value.Len()*len(key)); err != nil {
		return err
	}
	for other := range parent.value.Keys() {
		if spelling.LooksAlike(key, other) {
			if r.missed == nil {
				r.missed = map[missedField]bool{}
			}
			r.missed[field] = true
			line := r.template.Line(int(node.Position()))
			r.output.Misses = append(r.output.Misses, Miss{Line: line, Parent: parent.path(), Key: key, LookAlike: other})
			break
		}
	}
	return nil
}

// withLookAlike adds a miss to a failure on the same line, which it has most likely caused.
func (r *run) withLookAlike(err error) error {
	if len(r.output.Misses) == 0 || fault.EndsRequest(err) {
		return err
	}
	miss := r.output.Misses[len(r.output.Misses)-1]
	return fault.Rewrite(err, func(f *fault.Fault) {
		if f.Line == miss.Line {
			f.Append("; %.120s is missing, did you mean %.120s?", miss.Key, miss.LookAlike)
		}
	})
}
