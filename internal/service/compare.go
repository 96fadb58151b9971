package service

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/patch"
)

// CompareRequest is two documents, or two streams of them.
type CompareRequest struct {
	Before, After []document.Value
	// Schema gives lists their keys, and may mark secrets. The documents need not fit it. It may be Absent.
	Schema document.Value
	Redact document.Value // an array of field paths, or Absent
}

// Comparison has an entry for each pair of documents, equal or not.
type Comparison []ComparedPair

// ComparedPair is how one document differs from its partner, which may be missing.
type ComparedPair struct {
	*compare.Delta
	Title string // which document of a stream; "" if each side has just one
}

// Compare pairs two documents, or the documents of two streams.
func (s *Service) Compare(ctx context.Context, request CompareRequest, options Options) (Comparison, error) {
	budget := s.newBudget(ctx, options)
	var faults fault.List
	given, err := s.schema(budget, request.Schema, "/schema")
	faults.Add(err)
	secrets, err := s.secrets(request.Redact, options)
	faults.Add(err)
	if faults.Err() != nil {
		return nil, faults.Err()
	}
	kinds := s.newDefinitions(budget)
	typing := patch.Typing(kinds, given)
	mark := func(doc document.Value) document.Value {
		return secrets.With(kinds.SchemaFor(doc, given).SecretRule(doc)).Mark(doc)
	}
	var comparison Comparison
	for _, pair := range pairDocuments(request.Before, request.After) {
		before, after := mark(pair.before), mark(pair.after)
		pairing := compare.Options{Budget: budget, Keys: typing.ListKeys(before, nil), Spelling: true}
		delta, err := pairing.Compare(before, after)
		if err := cmp.Or(kinds.Err(), err); err != nil {
			return nil, err
		}
		comparison = append(comparison, ComparedPair{Delta: delta, Title: pair.title(before.Or(after).Redacted())})
	}
	return comparison, nil
}

// Equal reports whether no document differs.
func (c Comparison) Equal() bool {
	return !slices.ContainsFunc(c, func(pair ComparedPair) bool { return !pair.Equal() })
}

// The formats of a patch.
const (
	JSONPatch  = "json-patch"
	MergePatch = "merge-patch"
)

// Patch returns the patch that leads from one document to the other. It holds their secrets. A JSON Patch tests
// what it touches.
func (c Comparison) Patch(format string, limits *limit.Limits) (document.Value, error) {
	if len(c) != 1 || c[0].Title != "" {
		return document.Value{}, fault.Invalid("", "a patch leads from one document to another, and these are streams")
	}
	if format == MergePatch {
		derived, err := c[0].MergePatch()
		return derived, cmp.Or(err, checkFitsJSON(derived))
	}
	for part := range c[0].Written() {
		if err := checkFitsJSON(part); err != nil {
			return document.Value{}, err
		}
	}
	return c[0].JSONPatch(limits)
}

func checkFitsJSON(v document.Value) error {
	return fault.Rewrite(edit.CheckFitsJSON(v), func(f *fault.Fault) { f.Pointer = "" })
}

type documentPair struct {
	before, after document.Value
	position      int // in its stream, from 1; 0 if each side has just one document
}

// pairDocuments pairs by kind, namespace and name. Those that have none, or the same, are paired in order.
func pairDocuments(before, after []document.Value) []documentPair {
	if len(before) == 1 && len(after) == 1 {
		return []documentPair{{before: before[0], after: after[0]}}
	}
	pairs := make([]documentPair, len(before))
	waiting := map[string][]int{}
	for i, doc := range before {
		pairs[i] = documentPair{before: doc, position: i + 1}
		waiting[nameOf(doc)] = append(waiting[nameOf(doc)], i)
	}
	for j, doc := range after {
		if namesakes := waiting[nameOf(doc)]; len(namesakes) > 0 {
			pairs[namesakes[0]].after = doc
			waiting[nameOf(doc)] = namesakes[1:]
		} else {
			pairs = append(pairs, documentPair{after: doc, position: j + 1})
		}
	}
	return pairs
}

func nameOf(doc document.Value) string {
	if object.Kind(doc) == "" || object.Name(doc) == "" {
		return ""
	}
	return object.Title(doc)
}

func (p documentPair) title(shown document.Value) string {
	if p.position == 0 {
		return ""
	}
	return cmp.Or(nameOf(shown), "document "+strconv.Itoa(p.position))
}
