package gotemplate

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/gotemplate/runner"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

var observedResourcesPath = document.Keys("observed", "resources")

// Observes lists the fields and connection details of observed resources that the template may read.
func (f *function) Observes(budget *limit.Budget) ([]pipeline.Observation, error) {
	if f.program == nil {
		return nil, nil
	}
	references, err := f.program.template.PossibleReferences(budget)
	var all []pipeline.Observation
	for _, reference := range references {
		if seen, found := observationOf(reference.Path); found {
			seen.Value = reference.Suits
			seen.IsGuess = true
			all = append(all, seen)
		}
	}
	return all, err
}

func observationOf(path document.Path) (seen pipeline.Observation, found bool) {
	switch {
	case path.HasPrefix(compositePath):
		return pipeline.Observation{OfComposite: true, Path: path[len(compositePath):]}, true
	case path.HasPrefix(observedResourcesPath) && len(path) > len(observedResourcesPath):
		if name := path[len(observedResourcesPath)]; name != runner.Unknown {
			seen.Resource = name.Key
		}
		path = path[len(observedResourcesPath)+1:]
	case path[0] != runner.Unknown || slices.Contains(path, document.Key("composite")):
		return seen, false
	}
	for i, segment := range path {
		switch segment.Key {
		case "connectionDetails":
			if i+1 < len(path) && path[i+1] != runner.Unknown {
				seen.Detail = path[i+1].Key
			}
			return seen, seen.Detail != ""
		case "status":
			seen.Path = path[i:]
		case "atProvider":
			seen.Path = slices.Concat(document.Keys("status"), path[i:])
		case "spec", "metadata":
			return seen, false
		default:
			continue
		}
		end := slices.Index(seen.Path, runner.Unknown)
		if end >= 0 { // whatever the key, an object stands there
			seen.Path = append(seen.Path[:end:end], document.Key("key"))
		}
		return seen, true
	}
	return seen, false
}
