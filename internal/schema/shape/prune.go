package shape

import "github.com/patchbay-dev/patchbay/internal/document"

// Prune drops the fields that a closed part does not declare, and calls dropped with the path of each and the part
// of its parent. The path is valid during the call.
func Prune(root *Part, doc document.Value, dropped func(path document.Path, parent *Part)) document.Value {
	if root == nil {
		return doc
	}
	kept := document.NewDraft(doc)
	root.visitUndeclared(make(document.Path, 0, 16), doc, func(path document.Path, parent *Part) {
		kept.Remove(path)
		dropped(path, parent)
	})
	return kept.Value()
}

func (p *Part) visitUndeclared(at document.Path, v document.Value, visit func(path document.Path, parent *Part)) {
	if p == nil || !v.IsContainer() || !p.describesInside() {
		return
	}
	for i, item := range v.Items() {
		index := document.Index(i)
		p.child(index).visitUndeclared(append(at, index), item, visit)
	}
	for name, value := range v.Members() {
		key := document.Key(name)
		child := p.child(key)
		if child == nil && p.Closed {
			visit(append(at, key), p)
		} else {
			child.visitUndeclared(append(at, key), value, visit)
		}
	}
}

func (p *Part) describesInside() bool {
	return p.Closed || p.Properties != nil || p.Additional != nil || p.Items != nil || p.FirstItems != nil
}
