package crd

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/report"
)

// Kind is one kind that a CRD or XRD defines.
type Kind struct {
	Group  string
	Name   string
	Custom *apply.Custom // how it merges and defaults
	Scope  Scope

	// FromXRD is set for an XR or a claim. Their XRD may name a Composition for them.
	FromXRD              bool
	DefaultComposition   string
	EnforcedComposition  string
	ConnectionSecretKeys map[string]bool // empty if all are allowed

	apiVersions   []string // as listed
	stored        string
	referenceable string // "" if the XRD does not say
	versions      map[string]*Version
	unserved      map[string]bool
	longestNames  map[string]int
}

// Scope says whether the objects of a kind are in namespaces.
type Scope uint8

// The scopes. A CRD that was written by hand may not say.
const (
	UnknownScope Scope = iota
	NamespaceScope
	ClusterScope
)

var scopes = map[string]Scope{"Namespaced": NamespaceScope, "Cluster": ClusterScope, "LegacyCluster": ClusterScope}

// Serves reports whether a version is not marked `served: false`.
func (k *Kind) Serves(apiVersion string) bool { return !k.unserved[apiVersion] }

// IsReferenceable reports whether a Composition may be for a version of an XRD's kind.
func (k *Kind) IsReferenceable(apiVersion string) bool {
	return k.Has(apiVersion) && (k.referenceable == "" || k.referenceable == apiVersion)
}

// LongestName returns the limit that an XRD puts on names, or 0 for the kind of a CRD.
func (k *Kind) LongestName(apiVersion string) int { return k.longestNames[apiVersion] }

// OpenAPI returns the schema of a version as a cluster has it, or Absent.
func (k *Kind) OpenAPI(apiVersion string) document.Value {
	if !k.Has(apiVersion) {
		return document.Value{}
	}
	return k.versions[apiVersion].schema()
}

// Has reports whether the kind has a version. A nil Kind has none.
func (k *Kind) Has(apiVersion string) bool { return k != nil && k.versions[apiVersion] != nil }

func (k *Kind) check(budget *limit.Budget, old, doc document.Value) (report.Report, error) {
	v := k.versions[doc.Get("apiVersion").Str()]
	if v == nil {
		return report.Mismatch("apiVersion", k.apiVersions), nil
	}
	return v.check(budget, k.Custom, old, doc)
}

// kindReader knows where a CRD or an XRD keeps what it says of one kind.
type kindReader struct {
	source     document.Value
	names      string                              // the key in spec that holds the kind
	storedFlag string                              // the key that marks the stored version
	complete   func(document.Value) document.Value // from a version's schema as written to the one that a cluster gets
}

func (r kindReader) read(budget *limit.Budget) (*Kind, error) {
	var faults fault.List
	kind := &Kind{
		Group:        r.requiredString(&faults, "spec", "group"),
		Name:         r.requiredString(&faults, "spec", r.names, "kind"),
		Scope:        scopes[r.source.Dig("spec", "scope").Str()],
		versions:     map[string]*Version{},
		unserved:     map[string]bool{},
		longestNames: map[string]int{},
	}
	if object.IsXRD(r.source) {
		r.readXRDFields(kind)
	}
	count := r.source.Dig("spec", "versions").Len()
	if count == 0 {
		faults.Add(fault.Invalid("/spec/versions", "spec.versions must list at least one version"))
	}
	for i := range count {
		err := r.addVersion(budget, kind, append(document.Keys("spec", "versions"), document.Index(i)))
		if fault.EndsRequest(err) {
			return nil, err
		}
		faults.Add(err)
	}
	schemas := make(map[string]func() document.Value, count)
	for apiVersion, v := range kind.versions {
		schemas[apiVersion] = v.schema
	}
	kind.Custom = apply.NewCustom(schemas)
	return kind, faults.Err()
}

func (r kindReader) addVersion(budget *limit.Budget, kind *Kind, at document.Path) error {
	written := r.source.At(at)
	name := written.Get("name").Str()
	apiVersion := kind.Group + "/" + name
	if name == "" || kind.Has(apiVersion) {
		return fault.Invalid(at.Pointer()+"/name", "each version must have a name of its own")
	}
	v, err := compileVersion(budget, r.complete(written.Dig("schema", "openAPIV3Schema")))
	if err != nil {
		return fault.Under(at.Pointer()+"/schema/openAPIV3Schema", err)
	}
	if kind.stored == "" || written.Get(r.storedFlag).IsTrue() {
		kind.stored = apiVersion
	}
	kind.apiVersions = append(kind.apiVersions, apiVersion)
	kind.versions[apiVersion] = v
	kind.unserved[apiVersion] = document.Equal(written.Get("served"), document.NewBool(false))
	if kind.FromXRD {
		kind.longestNames[apiVersion] = longestName(written)
	}
	return nil
}

func (r kindReader) requiredString(faults *fault.List, keys ...string) string {
	path := document.Keys(keys...)
	text := r.source.At(path).Str()
	if text == "" {
		faults.Add(fault.Invalid(path.Pointer(), "%s must be a string that is not empty", path))
	}
	return strings.Clone(text)
}
