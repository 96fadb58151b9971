package schema

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// Prune drops the fields that a CRD or XRD does not declare, as a cluster does, and calls dropped with the path of each
// and the shape of its parent. The path is valid during the call. A document that the schema does not describe comes back as it is.
func (s *Schema) Prune(doc document.Value, dropped func(path document.Path, parent *Shape)) document.Value {
	return prune(s.root(object.TypeOf(doc)), doc, func(path document.Path, parent *node) { dropped(path, newShape(parent)) })
}

func prune(root *node, doc document.Value, dropped func(path document.Path, parent *node)) document.Value {
	if root == nil {
		return doc
	}
	kept := document.NewDraft(doc)
	root.visitUndeclared(make(document.Path, 0, 16), doc, func(path document.Path, parent *node) {
		kept.Remove(path)
		dropped(path, parent)
	})
	return kept.Value()
}

func (n *node) visitUndeclared(at document.Path, v document.Value, visit func(path document.Path, parent *node)) {
	if n == nil || !v.IsContainer() || n.properties == nil && n.additional == nil && n.items == nil && !n.closed {
		return
	}
	for i, item := range v.Items() {
		n.items.visitUndeclared(append(at, document.Index(i)), item, visit)
	}
	for key, value := range v.Members() {
		if child := n.child(document.Key(key)); child != nil || !n.closed {
			child.visitUndeclared(under(at, key), value, visit)
		} else {
			visit(under(at, key), n)
		}
	}
}
