package service

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/lint"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/service/cache"
)

func (s *Service) composition(budget *limit.Budget, source document.Value, pointer string, installed lint.Installed) (*reconcile.Composition, error) {
	variant := pointer
	if installed.Packages.Len() > 0 {
		variant += fmt.Sprintf(" %x", sha256.Sum256([]byte(installed.Packages.String())))
	}
	if installed.PresumeReal {
		variant += " real"
	}
	recipe := cache.Recipe[*reconcile.Composition]{Kind: "composition", Variant: variant, Text: source.SourceJSON(), Pointer: pointer, Source: source}
	return cache.Get(s.cache, budget, recipe, func(budget *limit.Budget, source document.Value) (*reconcile.Composition, error) {
		if err := budget.Charge(limit.DescribedValue, source.Count()); err != nil {
			return nil, fault.Under(pointer, err)
		}
		composition, err := reconcile.Compile(budget, source, pointer, reconcile.Functions{Registry: s.functions, Packages: installed.Packages})
		if err != nil {
			return nil, err
		}
		refusals := lint.Refused(budget, composition, source, installed)
		composition.Warnings = append(composition.Warnings, refusals...)
		if composition.Unsupported == nil && !installed.PresumeReal {
			composition.Unsupported = asInvalid(refusals)
		}
		return composition, nil
	})
}

// asInvalid returns the error of a request that has some faults, or nil.
func asInvalid(diagnostics []fault.Diagnostic) error {
	var faults fault.List
	for _, d := range diagnostics {
		faults.Add(&fault.Error{Code: fault.InvalidRequest, Faults: []fault.Fault{d.Fault}})
	}
	return faults.Err()
}

// nestedCompositions compiles the further Compositions. One with an unsupported function fails only if it is used.
func (s *Service) nestedCompositions(budget *limit.Budget, sources []document.Value, installed lint.Installed) ([]*reconcile.Composition, error) {
	var faults fault.List
	var compositions []*reconcile.Composition
	for i, source := range sources {
		if err := budget.Work(source.Size() + installed.Packages.Size()); err != nil {
			return nil, err
		}
		pointer := "/compositions/" + strconv.Itoa(i)
		composition, err := s.composition(budget, source, pointer, installed)
		if err == nil && composition.Kind == "" {
			err = fault.Invalid(pointer+"/spec/compositeTypeRef", "compositeTypeRef is required, since it says which resources the Composition is for")
		}
		faults.Add(err)
		if faults.Ended() {
			break
		}
		compositions = append(compositions, composition)
	}
	return compositions, faults.Err()
}

// sentDefinitions are the CRDs and XRDs of a request about a Composition.
type sentDefinitions struct {
	xrd        document.Value // of the Composition itself
	crds, xrds []document.Value
}

// compositionSchemas compiles what a request sent. The finder and the catalog stand in for what that lacks.
func (d *definitions) compositionSchemas(sent sentDefinitions, composition *reconcile.Composition) (schemas reconcile.Schemas, err error) {
	var faults fault.List
	faults.Add(d.addAll(sent.crds, "/crds"))
	faults.Add(d.addAll(sent.xrds, "/definitions"))
	schemas.FindCRD = d.find
	if sent.xrd.IsSet() {
		schemas.Definition, err = d.compileSent(sent.xrd, "/definition")
		schemas.DefinedKind = sent.xrd.Dig("spec", "names", "kind").Str()
		faults.Add(err)
	} else if composition != nil {
		schemas.Definition = d.findXRD(sent.xrds, composition)
		schemas.DefinedKind = composition.Kind
	}
	return schemas, cmp.Or(d.err, faults.Err())
}

// kindsIn lists the kinds of a group that were sent, are in the catalog, or are among more, which may be nil.
func (d *definitions) kindsIn(group string, more func(group string) []string) []string {
	kinds := slices.Clone(d.service.catalog.KindsIn(group))
	if more != nil {
		kinds = append(kinds, more(group)...)
	}
	for key, found := range d.known {
		if key.group == group && found != nil {
			kinds = append(kinds, key.kind)
		}
	}
	slices.Sort(kinds)
	return kinds
}

// findXRD passes over the field crds, which is for composed resources.
func (d *definitions) findXRD(xrds []document.Value, composition *reconcile.Composition) *schema.Schema {
	group, _, _ := strings.Cut(composition.APIVersion, "/")
	isSent := slices.ContainsFunc(xrds, func(xrd document.Value) bool {
		return xrd.Dig("spec", "group").Str() == group && xrd.Dig("spec", "names", "kind").Str() == composition.Kind
	})
	if isSent {
		return d.find(composition.APIVersion, composition.Kind)
	}
	entry := d.service.catalog.Find(composition.APIVersion, composition.Kind)
	if entry == nil {
		return nil
	}
	found, err := d.compileEntry(entry)
	d.err = cmp.Or(d.err, err)
	return found
}

// addAll takes CRDs or XRDs that the request sent. Of two that define one kind, the later counts.
func (d *definitions) addAll(sources []document.Value, pointer string) error {
	var faults fault.List
	for i, source := range sources {
		if err := d.budget.Work(source.Size()); err != nil {
			return err
		}
		definition, err := d.compileSent(source, pointer+"/"+strconv.Itoa(i))
		faults.Add(err)
		if err != nil {
			continue
		}
		for _, kind := range definition.Definition().Kinds {
			d.remember(groupKind{kind.Group, kind.Name}, definition)
		}
	}
	return faults.Err()
}

// compileSent compiles a CRD or an XRD. No other schema will do, since it names no kind.
func (d *definitions) compileSent(source document.Value, pointer string) (*schema.Schema, error) {
	kind := source.Get("kind")
	if !kind.IsSet() {
		return nil, fault.Invalid(pointer+"/kind", "kind is required: this must be a %s or a %s", schema.CRDKind, schema.XRDKind)
	}
	if kind.Str() != schema.CRDKind && kind.Str() != schema.XRDKind {
		return nil, fault.Invalid(pointer+"/kind", "must be %s or %s", schema.CRDKind, schema.XRDKind)
	}
	return d.service.schema(d.budget, source, pointer)
}
