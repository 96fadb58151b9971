package search

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Hit is a scalar that matches, a list that is to get a comment, or the field that a query creates.
type Hit struct {
	Node           Node
	Path           document.Path
	Value, Comment string // what to put there, if the query puts one
}

// Hits calls visit for each hit in a document, in order.
func (q *Query) Hits(budget *limit.Budget, root Node, visit func(Hit) error) error {
	f := finder{Query: q, budget: budget, visit: visit}
	err := f.walk(root, make(document.Path, 0, 16), cursor{progress: q.path.start()})
	if err != nil || f.found || !q.Creates() {
		return err
	}
	hit, err := q.place(root.Value)
	if err != nil {
		return err
	}
	return visit(hit)
}

// PutsValueAt reports whether the query writes to a hit, and does not only find it.
func (q *Query) PutsValueAt(hit Hit) bool {
	return hit.Value != "" || q.PutsValue() && !hit.Node.isList()
}

// Change returns what the query does at a hit in a document. After is Absent where no value is put.
func (q *Query) Change(hit Hit, typing Typing, root document.Value) document.Change {
	change := document.Change{Path: hit.Path, Before: hit.Node.Value}
	if q.PutsValueAt(hit) {
		change.After = typing.Value(root, hit.Path, hit.Value, hit.Node.IsQuoted())
	}
	return change
}

type finder struct {
	*Query
	budget *limit.Budget
	visit  func(Hit) error
	found  bool
}

// cursor is how far a path has come in the pattern. Its last element stays apart, since indexes may yet join it.
type cursor struct {
	progress progress
	last     element
}

func (f *finder) walk(node Node, path document.Path, at cursor) error {
	if err := f.budget.CheckDeadline(); err != nil {
		return err
	}
	here := at.progress
	if len(path) > 0 {
		var room [4]int
		here = f.path.advance(room[:0], at.progress, at.last)
	}
	if err := f.examine(node, path, f.path != nil && f.path.isComplete(here)); err != nil {
		return err
	}
	if _, isScalar := node.scalar(); isScalar || f.needsPath() && len(here) == 0 && !node.isList() {
		return nil
	}
	for step, child := range node.children() {
		if !f.mayHoldHit(step, child.Value, at) {
			continue
		}
		next, err := f.enter(step, at, here)
		if err == nil {
			err = f.walk(child, append(path, step), next)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// mayHoldHit is false for most of the values that hold none, and spares JSON text from being opened.
func (f *finder) mayHoldHit(step document.Segment, v document.Value, parent cursor) bool {
	if f.needsValue() && f.value != "" && v.IsContainer() && !v.MayHold(f.value) {
		return false
	}
	name := f.path.lastName()
	if name == "" || !f.needsPath() {
		return true
	}
	return step.IsIndex() && parent.last.name == name || strings.Contains(step.Key, name) || v.IsContainer() && v.MayHold(name)
}

// enter moves a cursor to a child. A key with dots counts as several elements.
func (f *finder) enter(step document.Segment, parent cursor, here progress) (cursor, error) {
	if f.path == nil {
		return cursor{}, nil
	}
	if step.IsIndex() {
		parent.last.indexes = append(parent.last.indexes, step.Index)
		return parent, nil
	}
	part, rest, more := strings.Cut(step.Key, ".")
	for ; more && len(here) > 0; part, rest, more = strings.Cut(rest, ".") {
		if err := f.budget.CheckDeadline(); err != nil {
			return cursor{}, err
		}
		here = f.path.advance(nil, here, parseElement(part))
	}
	return cursor{progress: here, last: parseElement(part)}, nil
}

func (f *finder) examine(node Node, path document.Path, onPath bool) error {
	text, isScalar := node.scalar()
	if !isScalar {
		hasKey := len(path) > 0 && !path[len(path)-1].IsIndex() // the comment goes on the key's line
		if onPath && node.isList() && hasKey && f.commentsOnLists() {
			return f.report(node, path, nil)
		}
		return nil
	}
	groups, matches, err := f.match(f.budget, onPath, text)
	if err != nil || !matches {
		return err
	}
	return f.report(node, path, groups)
}

func (q *Query) commentsOnLists() bool { return q.PutsComment() && !q.needsValue() && !q.Creates() }

func (f *finder) report(node Node, path document.Path, groups []string) (err error) {
	hit := Hit{Node: node, Path: slices.Clone(path)}
	if !node.isList() {
		hit.Value, err = f.put.expand(f.budget, groups)
	}
	if err == nil {
		hit.Comment, err = f.comment.expand(f.budget, groups)
	}
	if err != nil {
		return fault.About("cannot write "+path.String(), err)
	}
	f.found = true
	return f.visit(hit)
}
