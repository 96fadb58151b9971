package edit_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	yamlv3 "gopkg.in/yaml.v3"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// seen is a value as go-yaml sees it, with its aliases and merge keys spelt out.
type seen struct {
	text       string // its tag, and for a scalar its text and whether quotes make it a string
	items      []*seen
	members    map[string]*seen
	isComputed bool // it may be written in any way
}

func judge(text string) (*seen, error) {
	var root yamlv3.Node
	if err := yamlv3.Unmarshal([]byte(text), &root); err != nil || len(root.Content) == 0 {
		return nil, fmt.Errorf("go-yaml finds no document: %w", err)
	}
	return see(root.Content[0]), nil
}

func see(n *yamlv3.Node) *seen {
	s := &seen{text: n.ShortTag()}
	switch n.Kind {
	case yamlv3.AliasNode:
		return see(n.Alias)
	case yamlv3.SequenceNode:
		for _, item := range n.Content {
			s.items = append(s.items, see(item))
		}
	case yamlv3.MappingNode:
		s.seeMembers(n)
	default:
		if s.text != "!!null" {
			s.text += " " + n.Value
		}
		if n.Style == 0 && yaml.PlainScalar(n.Value).Kind() == document.Bool { // go-yaml takes NO for a string
			s.text += " bare"
		}
	}
	return s
}

func (s *seen) seeMembers(n *yamlv3.Node) {
	s.members = map[string]*seen{}
	for pair := range slices.Chunk(n.Content, 2) {
		value := see(pair[1])
		if pair[0].ShortTag() != "!!merge" {
			s.members[pair[0].Value] = value
			continue
		}
		for _, parent := range append(value.items, value) {
			for key, member := range parent.members {
				if s.members[key] == nil {
					s.members[key] = member
				}
			}
		}
	}
}

func (s *seen) at(path document.Path) *seen {
	for _, step := range path {
		if step.IsIndex() {
			s = s.items[step.Index]
		} else {
			s = s.members[step.Key]
		}
	}
	return s
}

// with returns a copy with a value at a path, or with none if that is nil. In a list, it may insert.
func (s *seen) with(path document.Path, value *seen, inserts bool) *seen {
	if len(path) == 0 {
		return value
	}
	changed := &seen{text: s.text, items: slices.Clone(s.items), members: maps.Clone(s.members)}
	step := path[0]
	if len(path) > 1 {
		value, inserts = s.at(path[:1]).with(path[1:], value, inserts), false
	}
	switch {
	case !step.IsIndex() && value == nil:
		delete(changed.members, step.Key)
	case !step.IsIndex():
		changed.members[step.Key] = value
	case value == nil:
		changed.items = slices.Delete(changed.items, step.Index, step.Index+1)
	case inserts:
		changed.items = slices.Insert(changed.items, step.Index, value)
	default:
		changed.items[step.Index] = value
	}
	return changed
}

// difference describes the first place where got is not as s has it, or is "".
func (s *seen) difference(got *seen) string {
	switch {
	case got == nil:
		return ": it is missing"
	case s.isComputed && strings.HasPrefix(got.text, "!!"):
		return ""
	case s.text != got.text || len(s.items) != len(got.items) || len(s.members) != len(got.members):
		return fmt.Sprintf(": %q became %q", s.text, got.text)
	}
	for i, item := range s.items {
		if difference := item.difference(got.items[i]); difference != "" {
			return fmt.Sprint("/", i, difference)
		}
	}
	for key, member := range s.members {
		if difference := member.difference(got.members[key]); difference != "" {
			return "/" + key + difference
		}
	}
	return ""
}
