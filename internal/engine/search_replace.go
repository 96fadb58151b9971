package engine

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/search"
)

// searchReplace applies kpt's search-replace to the target. With nothing to put, its matches are its reads.
type searchReplace struct {
	query *search.Query
}

type searchSettings struct {
	ByPath       string         `json:"byPath"`
	ByValue      document.Value `json:"byValue"`
	ByValueRegex string         `json:"byValueRegex"`
	PutValue     document.Value `json:"putValue"`
	Match        string         `json:"match"`
}

func compileSearchReplace(budget *limit.Budget, spec document.Value) (Action, error) {
	if err := bindStep(spec, new(searchSettings)); err != nil {
		return nil, err
	}
	setting := func(name string) search.Setting {
		if !spec.Get(name).IsSet() {
			return search.Setting{Name: name}
		}
		return search.Setting{Name: name, Text: spec.Get(name).Text()}
	}
	query, err := search.Compile(budget, search.Settings{
		ByPath: setting("byPath"), ByValue: setting("byValue"), ByValueRegex: setting("byValueRegex"),
		PutValue: setting("putValue"), Match: setting("match"),
	})
	if err == nil && !query.HasMatcher() {
		err = fault.Invalid("", "a SearchReplace needs byPath, byValue or byValueRegex")
	}
	return &searchReplace{query}, err
}

func (s *searchReplace) readsSource() bool { return false }

func (s *searchReplace) apply(r *Run) error {
	matched := false
	err := s.query.Changes(r.budget, r.target(), func(change document.Change) error {
		matched = true
		if !change.After.Exists() {
			r.readTarget(change.Path)
			return nil
		}
		return r.set(Target, change.Path, change.Path.String(), change.After)
	})
	if err == nil && !matched && s.query.PutsValue() {
		r.warn(fault.NoMatch, "no field matches, so nothing was put")
	}
	return err
}
