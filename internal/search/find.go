package search

import (
	"iter"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Node is a place in a tree that can be searched.
type Node[N any] interface {
	// Scalar returns the text of a scalar, and false for anything else.
	Scalar() (string, bool)
	IsList() bool
	// Children yields the items of a list or the values of a map.
	Children() iter.Seq2[document.Segment, N]
}

// Hit is a scalar that matches, or a list that is to get a comment.
type Hit[N any] struct {
	Node           N
	Path           document.Path
	Value, Comment string // what to put there, if the query puts one
}

// Find calls visit for each hit, in document order. visit may edit the node of its hit.
func Find[N Node[N]](budget *limit.Budget, q *Query, root N, visit func(Hit[N]) error) error {
	f := finder[N]{Query: q, budget: budget, visit: visit}
	return f.walk(root, make(document.Path, 0, 16), cursor{progress: q.path.start()})
}

type finder[N Node[N]] struct {
	*Query
	budget *limit.Budget
	visit  func(Hit[N]) error
}

// cursor is how far a path has come in the pattern. Its last element stays apart, since indexes may yet join it.
type cursor struct {
	progress progress
	last     element
}

func (f *finder[N]) walk(node N, path document.Path, at cursor) error {
	if err := f.budget.Work(0); err != nil {
		return err
	}
	here := at.progress
	if len(path) > 0 {
		here = f.path.advance(at.progress, at.last)
	}
	if err := f.examine(node, path, f.path != nil && f.path.isComplete(here)); err != nil {
		return err
	}
	if _, isScalar := node.Scalar(); isScalar || f.needsPath() && len(here) == 0 && !node.IsList() {
		return nil
	}
	for step, child := range node.Children() {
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

// enter moves a cursor to a child. A key with dots counts as several elements.
func (f *finder[N]) enter(step document.Segment, parent cursor, here progress) (cursor, error) {
	if f.path == nil {
		return cursor{}, nil
	}
	if step.IsIndex() {
		parent.last.indexes = append(parent.last.indexes, step.Index)
		return parent, nil
	}
	part, rest, more := strings.Cut(step.Key, ".")
	for ; more && len(here) > 0; part, rest, more = strings.Cut(rest, ".") {
		if err := f.budget.Work(0); err != nil {
			return cursor{}, err
		}
		here = f.path.advance(here, parseElement(part))
	}
	return cursor{progress: here, last: parseElement(part)}, nil
}

func (f *finder[N]) examine(node N, path document.Path, onPath bool) error {
	text, isScalar := node.Scalar()
	if !isScalar {
		if onPath && node.IsList() && f.commentsOnLists() && len(path) > 0 && !path[len(path)-1].IsIndex() {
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

func (f *finder[N]) report(node N, path document.Path, groups []string) (err error) {
	hit := Hit[N]{Node: node, Path: slices.Clone(path)}
	if !node.IsList() {
		hit.Value, err = f.put.expand(f.budget, groups)
	}
	if err == nil {
		hit.Comment, err = f.comment.expand(f.budget, groups)
	}
	if err != nil {
		return fault.About("cannot write "+path.String(), err)
	}
	return f.visit(hit)
}
