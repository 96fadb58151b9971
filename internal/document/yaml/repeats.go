package yaml

import (
	"fmt"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Readers disagree on which value a repeated key has. That is harmless until something depends on the value, so each
// such key has a watch that tells whether it was looked up, by a path, a condition or an expression alike.

// repeat is a key that a mapping has more than once.
type repeat struct {
	key    string
	offset int // of its second use
}

func (p *parser) noteRepeat(mapping *collection, key string, offset int) {
	p.needAllNodes()
	if mapping.repeated == nil {
		mapping.repeated = map[string]func(){}
	}
	if mapping.repeated[key] == nil {
		source := p.source
		found := &repeat{key: key, offset: offset}
		mapping.repeated[key] = func() { source.lookedUp.CompareAndSwap(nil, found) }
		source.repeats = append(source.repeats, found)
	}
}

// ForgetLookups starts the watch on the repeated keys afresh. s may be nil, here and below.
func (s *Source) ForgetLookups() {
	if s != nil {
		s.lookedUp.Store(nil)
	}
}

// CheckLookups refuses a text in which a repeated key has been looked up.
func (s *Source) CheckLookups() error {
	if s == nil || s.lookedUp.Load() == nil {
		return nil
	}
	return s.refuse(s.lookedUp.Load(), "a step uses a key that has two values")
}

// HasRepeats reports whether the text repeats any key.
func (s *Source) HasRepeats() bool { return s != nil && len(s.repeats) > 0 }

// CheckNoRepeats refuses a text with any repeated key, for a reason.
func (s *Source) CheckNoRepeats(reason string) error {
	if !s.HasRepeats() {
		return nil
	}
	return s.refuse(s.repeats[0], reason)
}

// CheckWhole refuses a value that is to be used whole, and has a repeated key at any depth.
func CheckWhole(v document.Value) error {
	if !v.IsContainer() || !SourceOf(v).HasRepeats() {
		return nil
	}
	if v.Origin().Watches != nil {
		return RepeatError(v, "one of two values would be lost")
	}
	for _, member := range v.Members() {
		if err := CheckWhole(member); err != nil {
			return err
		}
	}
	for _, item := range v.Items() {
		if err := CheckWhole(item); err != nil {
			return err
		}
	}
	return nil
}

// RepeatError refuses a mapping that repeats a key, for a reason.
func RepeatError(mapping document.Value, reason string) error {
	s := SourceOf(mapping)
	var last *repeat // the others of that name may be in other mappings
	for _, r := range s.repeats {
		if mapping.Origin().Watches[r.key] != nil && r.offset <= mapping.EndOffset() {
			last = r
		}
	}
	return s.refuse(last, reason)
}

func (s *Source) refuse(r *repeat, reason string) error {
	return document.SyntaxError(s.text, r.offset, fmt.Sprintf("%s: duplicate key %.80q", reason, r.key))
}
