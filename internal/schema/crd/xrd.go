package crd

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/openapi"
)

const (
	xrdV1 = "apiextensions.crossplane.io/v1"
	xrdV2 = "apiextensions.crossplane.io/v2"
)

//go:embed crossplane_fields.yaml
var crossplaneFieldsYAML string

var crossplaneFields = sync.OnceValue(func() document.Value { return yaml.Embedded(crossplaneFieldsYAML) })

// CompileXRD reads a CompositeResourceDefinition. Its faults point into source.
func CompileXRD(budget *limit.Budget, source document.Value) (*Definition, error) {
	if apiVersion := source.Get("apiVersion").Str(); apiVersion != xrdV1 && apiVersion != xrdV2 {
		return nil, fault.Invalid("/apiVersion", "a %s must have the apiVersion %s or %s", XRDKind, xrdV1, xrdV2)
	}
	composite := kindReader{source: source, names: "names", storedFlag: "referenceable", complete: compositeFields(source).addTo}
	readers := []kindReader{composite}
	if source.Dig("spec", "claimNames").IsSet() {
		readers = append(readers, kindReader{source: source, names: "claimNames", storedFlag: "referenceable", complete: claimFields(source).addTo})
	}
	d, err := compile(budget, readers...)
	if err != nil {
		return nil, err
	}
	d.refusal = refusalOf(budget, source, d.Kinds[0])
	if fault.EndsRequest(d.refusal) {
		return nil, d.refusal
	}
	return d, nil
}

func (r kindReader) readXRDFields(kind *Kind) {
	kind.FromXRD = true
	kind.ConnectionSecretKeys = map[string]bool{}
	for _, key := range r.source.Dig("spec", "connectionSecretKeys").Items() {
		kind.ConnectionSecretKeys[strings.Clone(key.Str())] = true
	}
	kind.DefaultComposition = strings.Clone(r.source.Dig("spec", "defaultCompositionRef", "name").Str())
	kind.EnforcedComposition = strings.Clone(r.source.Dig("spec", "enforcedCompositionRef", "name").Str())
	kind.Scope = scopes[object.ScopeOfXRD(r.source)]
	if r.names == "claimNames" || kind.Scope == UnknownScope {
		kind.Scope = NamespaceScope
	}
}

// longestName is 63, since an XR's name becomes the value of a label, unless the version allows fewer.
func longestName(version document.Value) int {
	const longestLabel = 63
	own := version.Dig("schema", "openAPIV3Schema", "properties", "metadata", "properties", "name", "maxLength")
	if own.Kind() == document.Integer && own.Int() > 0 && own.Int() < longestLabel {
		return int(own.Int())
	}
	return longestLabel
}

// ownFields are the properties that Crossplane adds to spec and status.
type ownFields struct {
	spec, status document.Value
}

func compositeFields(xrd document.Value) ownFields {
	policy := xrd.Dig("spec", "defaultCompositionUpdatePolicy")
	if object.ScopeOfXRD(xrd) == "LegacyCluster" {
		spec := withDefault(fieldGroups("machinery", "composite", "legacy", "legacyComposite"), "compositionUpdatePolicy", policy)
		return ownFields{spec: spec, status: fieldGroups("status", "legacyStatus")}
	}
	machinery := objectSchema(withDefault(fieldGroups("machinery", "composite"), "compositionUpdatePolicy", policy))
	return ownFields{spec: document.NewObject(document.Field("crossplane", machinery)), status: fieldGroups("status")}
}

func claimFields(xrd document.Value) ownFields {
	spec := withDefault(fieldGroups("machinery", "legacy", "claim"), "compositeDeletePolicy", xrd.Dig("spec", "defaultCompositeDeletePolicy"))
	return ownFields{spec: spec, status: fieldGroups("status", "legacyStatus")}
}

func fieldGroups(groups ...string) document.Value {
	fields := document.NewObject()
	for _, group := range groups {
		fields = overlay(fields, crossplaneFields().Get(group))
	}
	return fields
}

func withDefault(fields document.Value, key string, value document.Value) document.Value {
	if !value.IsSet() {
		return fields
	}
	return fields.WithAt(document.Keys(key, "default"), value)
}

// addTo returns the schema of the CRD that Crossplane would make. Like Crossplane, it keeps only some
// keywords of the root, of spec and of status.
func (f ownFields) addTo(written document.Value) document.Value {
	written = openapi.Essentials(written)
	if !hasSoundOutline(written) {
		return written // for the parser to say what is wrong with it
	}
	part := func(name string, own document.Value, kept ...string) document.Member {
		theirs := written.Dig("properties", name)
		properties := overlay(theirs.Get("properties"), own)
		return document.Field(name, overlay(objectSchema(properties), openapi.Only(theirs, kept...)))
	}
	properties := document.NewObject(
		part("spec", f.spec, "required", "oneOf", openapi.Validations, openapi.PreserveUnknown),
		part("status", f.status, "required", "oneOf", openapi.Validations),
	)
	return overlay(objectSchema(properties), openapi.Only(written, openapi.Validations))
}

// hasSoundOutline reports whether the parts that addTo rebuilds are objects, where they are there at all.
func hasSoundOutline(schema document.Value) bool {
	properties := schema.Get("properties")
	spec, status := properties.Get("spec"), properties.Get("status")
	parts := []document.Value{properties, spec, status, spec.Get("properties"), status.Get("properties")}
	return schema.Kind() == document.Object &&
		!slices.ContainsFunc(parts, func(part document.Value) bool { return part.Exists() && part.Kind() != document.Object })
}

func objectSchema(properties document.Value) document.Value {
	return document.NewObject(document.Field("type", document.NewString("object")), document.Field("properties", properties))
}

func overlay(base, top document.Value) document.Value {
	draft := document.NewDraft(base)
	for key, value := range top.Members() {
		draft.Set(document.Keys(key), value)
	}
	return draft.Value()
}
