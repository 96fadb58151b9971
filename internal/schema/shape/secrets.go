package shape

import (
	"maps"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// MarksSecret reports whether a schema object says that its value is secret.
func MarksSecret(schema document.Value) bool {
	return schema.Get("writeOnly").IsTrue() || schema.Get("format").Str() == "password"
}

// secrets is what a schema marks as secret at and below one place. A mark counts even in a choice of anyOf that the
// value does not take.
type secrets struct {
	parts   []*Part        // that may hold here
	leading map[*Part]bool // all the parts that have a mark at or below them
}

// SecretsOf returns the secrets of a whole document, or nil if it has none.
func SecretsOf(root *Part) secret.Rule {
	parents := map[*Part][]*Part{root: nil}
	var marked []*Part
	for waiting := []*Part{root}; len(waiting) > 0; waiting = waiting[1:] {
		part := waiting[0]
		if part.Secret {
			marked = append(marked, part)
		}
		for _, next := range part.neighbours() {
			if _, seen := parents[next]; !seen && next != nil {
				waiting = append(waiting, next)
			}
			parents[next] = append(parents[next], part)
		}
	}
	leading := map[*Part]bool{}
	for ; len(marked) > 0; marked = marked[1:] {
		if !leading[marked[0]] {
			leading[marked[0]] = true
			marked = append(marked, parents[marked[0]]...)
		}
	}
	return newSecrets(leading, []*Part{root})
}

func (p *Part) neighbours() []*Part {
	found := slices.Concat(p.AllOf, p.Sometimes, p.SometimesInside, p.FirstItems, []*Part{p.Items, p.Additional})
	return slices.AppendSeq(found, maps.Values(p.Properties))
}

func newSecrets(leading map[*Part]bool, waiting []*Part) secret.Rule {
	var parts []*Part
	seen := map[*Part]bool{}
	for ; len(waiting) > 0; waiting = waiting[1:] {
		part := waiting[0]
		if leading[part] && !seen[part] {
			seen[part] = true
			parts = append(parts, part)
			waiting = append(append(waiting, part.AllOf...), part.Sometimes...)
		}
	}
	if parts == nil {
		return nil
	}
	return &secrets{parts: parts, leading: leading}
}

func (s *secrets) IsSecret() bool {
	return slices.ContainsFunc(s.parts, func(p *Part) bool { return p.Secret })
}

func (s *secrets) Below(segment document.Segment, _ document.Value) secret.Rule {
	var children []*Part
	for _, part := range s.parts {
		children = append(children, part.child(segment))
		if part.Properties[segment.Key] == nil {
			children = append(children, part.SometimesInside...)
		}
	}
	return newSecrets(s.leading, children)
}
