// Package explore derives XRs from an XRD: the least, the fullest, each enum value, each optional field left out,
// empty and long lists, and bounds. It hands out no XR that the XRD refuses.
package explore

import (
	"context"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// Options say what to derive.
type Options struct {
	Seed     string
	Most     int              // XRs
	Claims   bool             // derive claims, where the XRD offers them
	Examples []document.Value // their values are preferred to derived ones
	// MarkSecrets marks those of an example, so that About does not quote them. It may be nil.
	MarkSecrets func(example document.Value) document.Value
}

// XR is a derived XR or claim.
type XR struct {
	document.Value
	About string // how it was derived, such as "spec.region: ap"

	plan plan
}

// Explorer derives the XRs of one version of an XRD.
type Explorer struct {
	options Options
	limits  *limit.Limits
	schema  *schema.Schema
	fields  []*field
	empty   document.Value // an XR with no spec
}

// New returns an explorer, or what is wrong with the XRD.
func New(limits *limit.Limits, xrd document.Value, apiVersion string, options Options) (*Explorer, error) {
	compiled, err := schema.Compile(limit.NewBudget(context.Background(), limits), xrd)
	if err != nil {
		return nil, err
	}
	spec := xrd.Dig("spec", "versions").Item(VersionIndex(xrd, apiVersion)).Dig("schema", "openAPIV3Schema", "properties", "spec")
	e := &Explorer{options: options, limits: limits, schema: compiled, empty: emptyXR(xrd, apiVersion, options.Claims)}
	e.options.Examples = slices.DeleteFunc(slices.Clone(options.Examples), func(example document.Value) bool { return !e.Accepts(example) })
	if options.MarkSecrets != nil {
		for i, example := range e.options.Examples {
			e.options.Examples[i] = options.MarkSecrets(example)
		}
	}
	e.fields = listFields(spec, e.options.Examples)
	return e, nil
}

// VersionIndex returns the position of a version among those of a CRD or an XRD, or -1.
func VersionIndex(definition document.Value, apiVersion string) int {
	return slices.IndexFunc(definition.Dig("spec", "versions").Items(), func(version document.Value) bool {
		return definition.Dig("spec", "group").Str()+"/"+version.Get("name").Str() == apiVersion
	})
}

func emptyXR(xrd document.Value, apiVersion string, claim bool) document.Value {
	kind := xrd.Dig("spec", "names", "kind").Str()
	namespaced := object.ScopeOfXRD(xrd) == "Namespaced"
	if claimKind := xrd.Dig("spec", "claimNames", "kind").Str(); claim && claimKind != "" {
		kind = claimKind
		namespaced = true
	}
	metadata := document.NewObject(document.TextField("name", "explored"))
	if namespaced {
		metadata = metadata.With("namespace", document.NewString("default"))
	}
	return document.NewObject(document.TextField("apiVersion", apiVersion), document.TextField("kind", kind), document.Field("metadata", metadata))
}

// Accepts reports whether a cluster that has the XRD would store an XR with all its fields.
func (e *Explorer) Accepts(xr document.Value) bool {
	report, err := e.schema.Check(limit.NewBudget(context.Background(), e.limits), xr)
	return err == nil && len(report.Violations)+len(report.UnknownFields) == 0
}

// XRs returns the least XR, the fullest, and others up to the bound. It returns none if it finds no valid one.
func (e *Explorer) XRs() []XR {
	smallest, found := e.least()
	if !found {
		return nil
	}
	largest := e.fullest(smallest)
	edits := e.edits()
	plans := []plan{{base: smallest, about: "the least"}, {base: largest, about: "the fullest"}}
	for _, group := range grouped(edits) {
		plans = append(plans,
			plan{base: smallest, about: "the least", edits: group, isGroup: true},
			plan{base: largest, about: "the fullest", edits: group, isGroup: true})
	}
	random := e.newRandom()
	plans = append(plans, mixes(random, largest, edits)...)
	if len(plans) > e.options.Most {
		rest := plans[2:]
		random.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
	}
	return e.build(plans, e.options.Most)
}

// Choices returns far fewer XRs: the least, the fullest, and the fullest with each value of an enum or a boolean.
func (e *Explorer) Choices() []XR {
	smallest, found := e.least()
	if !found {
		return nil
	}
	largest := e.fullest(smallest)
	plans := []plan{{base: smallest, about: "the least"}, {base: largest, about: "the fullest"}}
	choices := slices.DeleteFunc(e.edits(), func(one edit) bool { return !one.value.Exists() || !one.field.isChoice() })
	for _, group := range grouped(choices) {
		plans = append(plans, plan{base: largest, about: "the fullest", edits: group, isGroup: true})
	}
	return e.build(plans, e.options.Most)
}

// build returns the XRs of some plans that the XRD accepts. For a group that it refuses, it tries the halves.
func (e *Explorer) build(plans []plan, most int) []XR {
	var xrs []XR
	seen := map[string]bool{}
	for i := 0; i < len(plans) && len(xrs) < most; i++ {
		xr := plans[i].build()
		text := xr.String()
		switch {
		case seen[text]:
		case e.Accepts(xr.Value):
			xr.Value = xr.Freeze()
			xrs = append(xrs, xr)
		default:
			plans = append(plans, plans[i].halves()...)
		}
		seen[text] = true
	}
	return xrs
}

func (e *Explorer) newRandom() *rand.Rand {
	hash := fnv.New64a()
	fmt.Fprint(hash, e.options.Seed)
	return rand.New(rand.NewPCG(hash.Sum64(), 0))
}

// least falls back on one more field, and then on an example, where a rule asks for more than the required fields.
func (e *Explorer) least() (document.Value, bool) {
	spec := e.fields[0]
	bare := spec.set(e.empty, spec.value(least, 0))
	if e.Accepts(bare) {
		return bare, true
	}
	for _, one := range e.edits() {
		if xr := applyAll(bare, []edit{one}); e.Accepts(xr) {
			return xr, true
		}
	}
	specs := []document.Value{spec.value(fullest, 0)}
	for _, example := range e.options.Examples {
		specs = append(specs, example.Get("spec"))
	}
	for _, value := range specs {
		if xr := spec.set(e.empty, value); e.Accepts(xr) {
			return e.Shrink(xr, func(document.Value) bool { return true }), true
		}
	}
	return document.Value{}, false
}

// fullest fills in each field that the XRD allows beside those before it.
func (e *Explorer) fullest(xr document.Value) document.Value {
	var fill func(fields []*field)
	fill = func(fields []*field) {
		edits := make([]edit, len(fields))
		for i, f := range fields {
			edits[i] = edit{field: f, value: f.value(fullest, 0)}
		}
		switch filled := applyAll(xr, edits); {
		case len(fields) == 0:
		case e.Accepts(filled):
			xr = filled
		case len(fields) == 1:
			fill(fields[0].children)
		default:
			fill(fields[:len(fields)/2])
			fill(fields[len(fields)/2:])
		}
	}
	fill(e.fields[:1])
	return xr
}

// Fullest derives a value that has every field of an object's schema. Nothing checks that the schema accepts it.
func Fullest(objectSchema document.Value) document.Value {
	return listFields(objectSchema, nil)[0].value(fullest, 0)
}
