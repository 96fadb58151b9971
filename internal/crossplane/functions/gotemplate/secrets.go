package gotemplate

import (
	"regexp"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/gotemplate/runner"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

const connectionDetailsKind = "CompositeConnectionDetails"

// markSecrets marks the values that stand where secrets do, and those that were printed from a secret.
func (m *manifest) markSecrets() {
	if m.call.Secrets == nil {
		return
	}
	isExplained := len(m.output.Reads) > 0
	if isExplained { // otherwise it is enough that the pipeline marks the resource
		m.object = m.call.Secrets.Mark(m.object)
	}
	if m.object.Get("kind").Str() == connectionDetailsKind {
		m.object = m.object.With("data", m.call.Secrets.MarkValues(m.object.Get("data")))
	}
	if m.printsSecret(0, len(m.text)) || isExplained && m.object.HoldsSecret() {
		m.object = m.marked(m.object, m.root())
	}
}

func (m *manifest) printsSecret(start, end int) bool {
	return m.output.HasSecretIn(m.start+start, m.start+end)
}

func (m *manifest) marked(v document.Value, node *yaml.Node) document.Value {
	node = node.Resolved()
	switch {
	case node == nil:
		return v.AsSecret()
	case v.IsSecret():
		m.withholdSources(node)
		return v
	case !v.IsContainer() && m.printsSecret(node.Start, node.End):
		return v.AsSecret()
	case !v.IsContainer():
		return v
	}
	byKey := make(map[document.Segment]*yaml.Node, len(node.Children()))
	for i := range node.Children() {
		if child := &node.Children()[i]; node.Style.IsMap() && !child.IsMerge {
			byKey[document.Key(child.Name)] = child
		}
	}
	hasSecretKey := false
	v = v.MarkChildren(func(segment document.Segment, value document.Value) document.Value {
		child := byKey[segment]
		if child == nil {
			child = node.Child(segment)
		}
		hasSecretKey = hasSecretKey || child != nil && !segment.IsIndex() && m.printsSecret(child.Entry, child.Lead)
		return m.marked(value, child)
	})
	if hasSecretKey {
		return v.AsSecret()
	}
	return v
}

// withheld is what the template has printed into a secret, which its reads must not show either.
type withheld struct {
	sources map[runner.Read]bool
	values  secret.Values
	shown   map[runner.Read]document.Value
}

func (m *manifest) withholdSources(node *yaml.Node) {
	w := &m.withheld
	if w.sources == nil {
		*w = withheld{sources: map[runner.Read]bool{}, values: secret.Values{}, shown: map[runner.Read]document.Value{}}
	}
	for _, piece := range m.piecesOf(node) {
		for _, read := range piece.Reads {
			if !w.sources[read] {
				w.sources[read] = true
				w.values.Add(read.Value().AsSecret())
			}
		}
	}
}

// valueOf may be called once all the output has been read.
func (w *withheld) valueOf(read runner.Read) document.Value {
	if len(w.values) == 0 {
		return read.Value()
	}
	if _, known := w.shown[read]; !known {
		w.shown[read] = w.values.Mark(read.Value())
	}
	return w.shown[read]
}

var secretKind = regexp.MustCompile(`kind"?:\s*["']?(Secret|` + connectionDetailsKind + `)\b`)

// hideUnreadable takes the details out of an error about text that may hold a secret. Text that cannot be read has
// no fields to go by.
func (m *manifest) hideUnreadable(err error) error {
	if m.call.Secrets != nil && (m.printsSecret(0, len(m.text)) || secretKind.MatchString(m.text)) {
		return secret.HideDetails(err)
	}
	return err
}
