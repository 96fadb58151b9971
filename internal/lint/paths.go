package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// follow returns the shape at the end of a path. It reports a path that the schema rules out, and then returns nil.
func (l *linter) follow(doc *subject, path fieldpath.Path, pointer string) *schema.Shape {
	shape := doc.shape
	for i, segment := range path.Segments() {
		if !l.spend(shape.Weight()) {
			return nil
		}
		child, allowed := childOf(shape, segment)
		if !allowed {
			l.report(fault.UnknownPath, pointer, "%s has no %.200s%s", doc.name, path.Prefix(i+1), l.advice(doc.shape, shape, path, i))
			return nil
		}
		if s := segment.Selector; s != nil && s.Key != "" && !allowsKey(child, s.Key) {
			l.report(fault.UnknownPath, pointer, "in %s, the items of %.200s have no %.80s%s",
				doc.name, path.Prefix(i), s.Key, spelling.Hint(s.Key, slices.Values(child.Keys())))
			return nil
		}
		shape = child
	}
	return shape
}

// followOld is follow for a field that a step takes away, which the schema of the result may rightly lack. That is only
// a note, unless the schema has a key that is spelt almost so, and is not the field's new name.
func (l *linter) followOld(doc *subject, field *engine.Input, newPath, step string) {
	shape := doc.shape
	for i, segment := range field.Path.Segments() {
		child, allowed := childOf(shape, segment)
		if !l.spend(shape.Weight()) {
			return
		}
		if allowed {
			shape = child
			continue
		}
		key, isClose := spelling.Closest(segment.Key, slices.Values(shape.Keys()))
		if isClose && field.Path.Respell(i, key) != newPath || !shape.Allows(segment.Container()) {
			break
		}
		lacking := fault.At(step+field.Pointer, "%s has no %.200s, so the step only changes a document that does not fit", doc.name, field.Path.Prefix(i+1))
		l.findings.Add(fault.Diagnostic{Severity: fault.SeverityInfo, Code: fault.UnknownPath, Fault: lacking})
		return
	}
	l.follow(doc, field.Path, step+field.Pointer)
}

func childOf(shape *schema.Shape, segment fieldpath.Segment) (*schema.Shape, bool) {
	switch {
	case segment.Wildcard && shape.Allows(document.Object):
		if shape.Allows(document.Array) || len(shape.Keys()) > 0 || shape.Closed() {
			return nil, true // the fields may differ from each other
		}
		return shape.Child(document.Key(""))
	case segment.Container() == document.Array:
		return shape.Child(document.Index(0))
	default:
		return shape.Child(segment.Segment)
	}
}

func allowsKey(shape *schema.Shape, key string) bool {
	_, allowed := shape.Child(document.Key(key))
	return allowed
}

// advice ends the message about segment i of a path, which parent lacks, with the nearest path that is allowed.
func (l *linter) advice(root, parent *schema.Shape, path fieldpath.Path, i int) string {
	segment := path.Segments()[i]
	at := cmp.Or(path.Prefix(i), "the top level")
	if segment.Container() == document.Array || !parent.Allows(document.Object) {
		return fmt.Sprintf(": %.200s is %s", at, kindsOf(parent))
	}
	keys := parent.Keys()
	if !l.spend(len(keys) * len(segment.Key)) {
		return ""
	}
	if key, found := spelling.Closest(segment.Key, slices.Values(keys)); found {
		return "; did you mean " + path.Respell(i, key) + "?"
	}
	if elsewhere := l.findElsewhere(root, path.Plain()); elsewhere != nil {
		return "; did you mean " + elsewhere.String() + "?"
	}
	return fmt.Sprintf("; %.200s has %s", at, listed(ownFirst(keys)))
}

// adviceOnKey is advice for the last key of a plain path.
func (l *linter) adviceOnKey(root, parent *schema.Shape, path document.Path) string {
	parsed, err := fieldpath.Parse(path.String(), l.budget.Limits)
	if err != nil || len(parsed.Segments()) != len(path) {
		return ""
	}
	return l.advice(root, parent, parsed, len(path)-1)
}

// The fields that Crossplane gives every XR or managed resource.
var crossplaneKeys = []string{
	"claimConditionTypes", "claimRef", "compositeDeletePolicy", "compositionRef", "compositionRevisionRef",
	"compositionRevisionSelector", "compositionSelector", "compositionUpdatePolicy", "conditions", "connectionDetails",
	"crossplane", "deletionPolicy", "environmentConfigRefs", "managementPolicies", "providerConfigRef", "providerRef",
	"publishConnectionDetailsTo", "resourceRef", "resourceRefs", "writeConnectionSecretToRef",
}

func ownFirst(keys []string) []string {
	var own, others []string
	for _, key := range keys {
		if slices.Contains(crossplaneKeys, key) {
			others = append(others, key)
		} else {
			own = append(own, key)
		}
	}
	return append(own, others...)
}

// findElsewhere looks for a path that is allowed once one level is put in or left out, as spec.forProvider so often is.
func (l *linter) findElsewhere(root *schema.Shape, path document.Path) document.Path {
	const mostKeysTried = 64
	shape := root
	for i, segment := range path {
		if shorter := slices.Concat(path[:i], path[i+1:]); i < len(path)-1 && root.Declares(shorter) {
			return shorter
		}
		keys := shape.Keys()
		for _, key := range keys[:min(len(keys), mostKeysTried)] {
			if !l.spend(shape.Weight() * len(path)) {
				return nil
			}
			child, _ := shape.Child(document.Key(key))
			if child.Declares(path[i:]) {
				return slices.Concat(path[:i], document.Keys(key), path[i:])
			}
		}
		child, allowed := shape.Child(segment)
		if !allowed {
			break
		}
		shape = child
	}
	return nil
}

func listed(words []string) string {
	const shown = 12
	switch {
	case len(words) == 0:
		return "no fields"
	case len(words) > shown:
		return fmt.Sprintf("%.1000s and %d more", strings.Join(words[:shown], ", "), len(words)-shown)
	default:
		return fmt.Sprintf("%.1000s", strings.Join(words, ", "))
	}
}
