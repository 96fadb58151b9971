package engine

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine/search"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// SearchReplaceType is the type of the step whose reads are its matches.
const SearchReplaceType = "SearchReplace"

// searchReplace applies kpt's search-replace to the target. With nothing to put, its matches are its reads.
type searchReplace struct {
	query  *search.Query
	byPath string
}

type searchSettings struct {
	ByPath       string `json:"byPath"`
	ByValue      string `json:"byValue"`
	ByValueRegex string `json:"byValueRegex"`
	PutValue     string `json:"putValue"`
	Match        string `json:"match"`
}

func compileSearchReplace(budget *limit.Budget, spec document.Value) (Action, error) {
	var s searchSettings
	if err := bindStep(spec, &s); err != nil {
		return nil, err
	}
	query, err := search.Compile(budget, search.Settings{
		ByPath:       search.Setting{Name: "byPath", Text: s.ByPath},
		ByValue:      search.Setting{Name: "byValue", Text: s.ByValue},
		ByValueRegex: search.Setting{Name: "byValueRegex", Text: s.ByValueRegex},
		PutValue:     search.Setting{Name: "putValue", Text: s.PutValue},
		Match:        search.Setting{Name: "match", Text: s.Match},
	})
	if err == nil && !query.HasMatcher() {
		err = fault.Invalid("", "a SearchReplace needs byPath, byValue or byValueRegex")
	}
	return &searchReplace{query: query, byPath: s.ByPath}, err
}

func (s *searchReplace) readsSource() bool { return false }

func (s *searchReplace) apply(e *execution) error {
	matched := false
	err := s.query.Hits(e.budget, search.Node{Value: e.target()}, func(hit search.Hit) error {
		matched = true
		if !s.query.PutsValueAt(hit) {
			e.readTarget(hit.Path)
			return nil
		}
		return e.setTarget(hit.Path, e.typePutValue(hit.Path, hit.Value, hit.Node.IsQuoted()).MadeFrom(hit.Node.Value))
	})
	if err == nil && s.query.PutsValue() {
		e.noteSearch("", matched, "no field matches, so nothing was put")
	}
	return err
}
