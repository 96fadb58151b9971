package patchtransform

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Observes lists what the patches, readiness checks and connection details read.
func (f *Function) Observes(budget *limit.Budget) ([]pipeline.Observation, error) {
	var all []pipeline.Observation
	for _, t := range f.Templates {
		all = t.appendObservations(all)
	}
	for t, step := range f.Patches {
		route := step.Route
		if route.From == trace.Environment || route.From == trace.Target && t == nil {
			continue
		}
		for _, input := range route.Inputs {
			seen := pipeline.Observation{OfComposite: route.From == trace.Source, Path: input.Plain()}
			if !seen.OfComposite {
				seen.Resource = t.Name
			}
			spec := f.specs.of(step)
			first := spec.Get("transforms").Item(0)
			switch {
			case spec.Get("combine").IsSet():
			case first.Exists():
				seen.Value, seen.Pattern = suitableInput(first)
			case route.To == trace.Source:
				seen.CopiedTo = route.Output.Plain()
			}
			all = append(all, seen)
		}
	}
	return all, budget.Grow(0, len(all))
}

func (t *Template) appendObservations(all []pipeline.Observation) []pipeline.Observation {
	add := func(path *fieldpath.Path, value document.Value) {
		if path != nil {
			all = append(all, pipeline.Observation{Resource: t.Name, Path: path.Plain(), Value: value})
		}
	}
	for _, check := range t.ReadinessChecks {
		add(check.Path, check.Want)
		if check.conditionType != "" {
			condition := document.NewObject(document.TextField("type", check.conditionType), document.TextField("status", check.conditionStatus))
			all = append(all, pipeline.Observation{Resource: t.Name, Path: document.Keys("status", "conditions"), Value: condition})
		}
	}
	for _, detail := range t.ConnectionDetails {
		add(detail.Path, document.Value{})
		if detail.secretKey != "" {
			all = append(all, pipeline.Observation{Resource: t.Name, Detail: detail.secretKey})
		}
	}
	return all
}

// suitableInput returns a value that a transform takes, or a pattern of such values, if it does not take any text.
func suitableInput(transform document.Value) (value document.Value, pattern string) {
	name := transform.Get("type").Str()
	settings := transform.Get(name)
	switch name {
	case "map":
		if keys := slices.Sorted(settings.Keys()); len(keys) > 0 {
			return document.NewString(keys[0]), ""
		}
	case "match":
		first := settings.Get("patterns").Item(0)
		return first.Get("literal"), first.Get("regexp").Str()
	case "math":
		return document.NewInt(1), ""
	case "convert":
		toType := settings.Get("toType").Str()
		if text, known := map[string]string{"bool": "true", "object": "{}", "array": "[]"}[toType]; known {
			return document.NewString(text), ""
		}
		if strings.HasPrefix(toType, "int") || toType == "float64" {
			return document.NewString("1"), ""
		}
	case "string":
		if settings.Get("type").Str() == "Join" {
			return document.NewArray(document.NewString("simulated")), ""
		}
		if settings.Get("convert").Str() == "FromBase64" {
			return pipeline.Base64("simulated"), ""
		}
		return document.Value{}, settings.Dig("regexp", "match").Str()
	}
	return document.Value{}, ""
}
