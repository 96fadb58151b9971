package protocol

import (
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
)

func encodeRequirements(requirements pipeline.Requirements) *fnv1.Requirements {
	if len(requirements.Resources)+len(requirements.ExtraResources)+len(requirements.Schemas) == 0 {
		return nil
	}
	return &fnv1.Requirements{
		Resources:      convertValues(requirements.Resources, encodeSelector),
		ExtraResources: convertValues(requirements.ExtraResources, encodeSelector), // Crossplane 1 knows only this field
		Schemas: convertValues(requirements.Schemas, func(t pipeline.Type) *fnv1.SchemaSelector {
			return &fnv1.SchemaSelector{ApiVersion: t.APIVersion, Kind: t.Kind}
		}),
	}
}

func (d *decoder) requirements(requirements *fnv1.Requirements) pipeline.Requirements {
	return pipeline.Requirements{
		Resources:      convertValues(requirements.GetResources(), d.selector),
		ExtraResources: convertValues(requirements.GetExtraResources(), d.selector), //nolint:staticcheck // older functions know only this field
		Schemas: convertValues(requirements.GetSchemas(), func(s *fnv1.SchemaSelector) pipeline.Type {
			return pipeline.Type{APIVersion: s.GetApiVersion(), Kind: s.GetKind()}
		}),
	}
}

func encodeSelector(selector pipeline.Selector) *fnv1.ResourceSelector {
	encoded := &fnv1.ResourceSelector{ApiVersion: selector.APIVersion, Kind: selector.Kind, Namespace: optional(selector.Namespace)}
	if selector.Name != "" {
		encoded.Match = &fnv1.ResourceSelector_MatchName{MatchName: selector.Name}
	} else {
		encoded.Match = &fnv1.ResourceSelector_MatchLabels{MatchLabels: &fnv1.MatchLabels{Labels: selector.Labels}}
	}
	return encoded
}

// selector refuses an empty name, which would turn into a selector with no labels, and so match everything.
func (d *decoder) selector(selector *fnv1.ResourceSelector) pipeline.Selector {
	if _, byName := selector.GetMatch().(*fnv1.ResourceSelector_MatchName); byName && selector.GetMatchName() == "" {
		d.fail(malformed("a resource is required by a name that is empty"))
	}
	return pipeline.Selector{
		Type:      pipeline.Type{APIVersion: selector.GetApiVersion(), Kind: selector.GetKind()},
		Namespace: selector.GetNamespace(),
		Name:      selector.GetMatchName(),
		Labels:    selector.GetMatchLabels().GetLabels(),
	}
}

func convertValues[From, To any](values map[string]From, convert func(From) To) map[string]To {
	if len(values) == 0 {
		return nil
	}
	converted := make(map[string]To, len(values))
	for key, value := range values {
		converted[key] = convert(value)
	}
	return converted
}
