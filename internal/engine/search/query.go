// Package search finds scalars by path and by value, and works out what to put there, as kpt's search-replace does.
// It changes nothing itself: the SearchReplace step and the KRM function make the changes.
package search

import (
	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Setting is one setting of a search. One with no text counts as left out.
type Setting struct {
	Name string // as the caller spells it, for faults
	Text string
}

// IsSet reports whether the setting was given.
func (s Setting) IsSet() bool { return s.Text != "" }

func (s Setting) pointer() string { return "/" + s.Name }

// Settings say what to look for, and what to put there.
type Settings struct {
	ByPath, ByValue, ByValueRegex Setting
	PutValue, PutComment          Setting
	Match                         Setting // all or any
}

// Query is a compiled search. It is safe for concurrent use.
type Query struct {
	path         pathPattern // nil if there is none
	plainPath    string      // set if the query creates the field that it does not find
	value        string
	regex        *pattern.Pattern
	either       bool
	put, comment template
}

// Compile reports every fault in the settings, each under the name of its setting.
func Compile(budget *limit.Budget, s Settings) (*Query, error) {
	q := &Query{value: s.ByValue.Text, either: s.Match.Text == "any"}
	var faults fault.List
	var err error
	if s.Match.IsSet() && !q.either && s.Match.Text != "all" {
		faults.Add(fault.Invalid(s.Match.pointer(), "%s must be all or any", s.Match.Name))
	}
	if s.ByValue.IsSet() && s.ByValueRegex.IsSet() {
		faults.Add(fault.Invalid(s.ByValueRegex.pointer(), "%s cannot be used together with %s", s.ByValueRegex.Name, s.ByValue.Name))
	}
	q.path, err = parsePathPattern(budget, s.ByPath.Text)
	faults.AddUnder(s.ByPath.pointer(), err)
	q.regex, err = compileWhole(budget, s.ByValueRegex.Text)
	faults.AddUnder(s.ByValueRegex.pointer(), err)
	q.put, err = parseTemplate(s.PutValue.Text, q.regex)
	faults.AddUnder(s.PutValue.pointer(), err)
	q.comment, err = parseTemplate(s.PutComment.Text, q.regex)
	faults.AddUnder(s.PutComment.pointer(), err)
	if q.PutsValue() && !q.looksAtValues() && !q.either && isPlainPath(s.ByPath.Text) {
		q.plainPath = s.ByPath.Text
	}
	return q, faults.Err()
}

func compileWhole(budget *limit.Budget, expression string) (*pattern.Pattern, error) {
	if expression == "" {
		return nil, nil
	}
	// It is first compiled alone, because the brackets around it would make "a)(b" valid.
	if _, err := pattern.Compile(budget, expression); err != nil {
		return nil, err
	}
	return pattern.Compile(budget, `\A(?:`+expression+`)\z`)
}

// HasMatcher reports whether the query can match anything.
func (q *Query) HasMatcher() bool { return q.path != nil || q.looksAtValues() }

// PutsValue reports whether the query replaces what it finds.
func (q *Query) PutsValue() bool { return q.put.text != "" }

// PutsComment reports whether the query comments on what it finds.
func (q *Query) PutsComment() bool { return q.comment.text != "" }

// Creates reports whether the query, where it finds nothing, puts its value in a new field.
func (q *Query) Creates() bool { return q.plainPath != "" }

func (q *Query) looksAtValues() bool { return q.value != "" || q.regex != nil }

// needsPath reports whether only what is on the path can match.
func (q *Query) needsPath() bool { return q.path != nil && (!q.either || !q.looksAtValues()) }

// needsValue reports whether being on the path is not enough.
func (q *Query) needsValue() bool { return q.looksAtValues() && !q.either }

// match says whether a scalar matches. groups is nil unless the regexp matched it.
func (q *Query) match(budget *limit.Budget, onPath bool, text string) (groups []string, matches bool, err error) {
	if q.needsPath() && !onPath {
		return nil, false, nil
	}
	if q.regex != nil {
		groups, err = q.regex.Find(budget, text)
	}
	hasValue := groups != nil || q.value != "" && q.value == text
	return groups, hasValue || onPath && !q.needsValue(), err
}
