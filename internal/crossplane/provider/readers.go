package provider

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Readers is what the steps of a Composition look for in its resources. It is immutable.
type Readers struct {
	byResource map[string][]pipeline.Observation // "" for those of any resource
}

// FindReaders asks each step that can tell.
func FindReaders(budget *limit.Budget, steps []pipeline.Step) (*Readers, error) {
	var all []pipeline.Observation
	for _, step := range steps {
		observer, canTell := step.Function.(pipeline.Observer)
		if !canTell {
			continue
		}
		observations, err := observer.Observes(budget)
		if err != nil {
			return nil, err
		}
		all = append(all, slices.DeleteFunc(observations, isUseless)...)
	}

	readers := &Readers{byResource: map[string][]pipeline.Observation{}}
	for _, seen := range append(all, throughComposite(all)...) {
		if seen.Value.Kind() == document.String && seen.IsGuess && meansTrouble.MatchString(seen.Value.Str()) {
			seen.Value = document.Value{}
		}
		if !seen.OfComposite {
			readers.byResource[seen.Resource] = append(readers.byResource[seen.Resource], seen)
		}
	}
	return readers, nil
}

// throughComposite follows what is read of the XR back to the resource that it is copied from.
func throughComposite(all []pipeline.Observation) (found []pipeline.Observation) {
	sources := map[string]pipeline.Observation{}
	for _, seen := range all {
		if seen.CopiedTo != nil && !seen.OfComposite {
			sources[seen.CopiedTo.String()] = seen
		}
	}
	for _, seen := range all {
		for end := len(seen.Path); seen.OfComposite && end > 1; end-- {
			if source, isCopy := sources[seen.Path[:end].String()]; isCopy {
				seen.CopiedTo = seen.Path
				seen.Path = slices.Concat(source.Path, seen.Path[end:])
				seen.Resource = source.Resource
				seen.OfComposite = false
				found = append(found, seen)
			}
		}
	}
	return found
}

// isUseless is true of all but connection details and the fields of a status. A far index would make a long list.
func isUseless(seen pipeline.Observation) bool {
	const furthestIndex = 16
	isFar := func(segment document.Segment) bool { return segment.IsIndex() && segment.Index > furthestIndex }
	return seen.Detail == "" && (len(seen.Path) < 2 || seen.Path[0].Key != "status" || slices.ContainsFunc(seen.Path, isFar))
}

// meansTrouble matches the states that a resource is not in once it is ready.
var meansTrouble = regexp.MustCompile(`(?i)^$|^(un|not|in(active|valid)|false|none|null)|no value|fail|error|degrad|delet|pend|stop|disabl|(creat|provision|progress|updat|start|wait|terminat)ing`)

func hasWish(seen pipeline.Observation) bool { return seen.Value.Exists() || seen.Pattern != "" }

// of returns what is read of a resource: the deepest fields first, since they say what the others hold, and of equally
// deep ones first those for which a value is wished.
func (r *Readers) of(resource string) []pipeline.Observation {
	rank := func(seen pipeline.Observation) int {
		if hasWish(seen) {
			return 2*len(seen.Path) + 1
		}
		return 2 * len(seen.Path)
	}
	all := slices.Concat(r.byResource[resource], r.byResource[""])
	slices.SortStableFunc(all, func(a, b pipeline.Observation) int { return cmp.Compare(rank(b), rank(a)) })
	return all
}
