package schema

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

const crdAPIVersion = "apiextensions.k8s.io/v1"

// resource is one kind that a CRD or XRD defines.
type resource struct {
	group, kind string
	apiVersions []string // as listed
	stored      string
	versions    map[string]*version
	custom      *apply.Custom
	bytes       int
}

func compileCRD(budget *limit.Budget, source document.Value) (*Schema, error) {
	if source.Get("apiVersion").Str() != crdAPIVersion {
		return nil, fault.Invalid("/apiVersion", "a %s must have the apiVersion %s", CRDKind, crdAPIVersion)
	}
	r, err := definition{source: source, names: "names", storedFlag: "storage", complete: essentials}.compile(budget)
	if err != nil {
		return nil, err
	}
	return &Schema{kinds: []*resource{r}, bytes: r.bytes}, nil
}

// definition says where a CRD or an XRD keeps what it knows of one kind.
type definition struct {
	source     document.Value
	names      string                              // the key in spec that holds the kind
	storedFlag string                              // the key that marks the stored version
	complete   func(document.Value) document.Value // from a version's schema as written to the one that a cluster gets
}

func (d definition) compile(budget *limit.Budget) (*resource, error) {
	var faults fault.List
	r := &resource{
		group:    requiredString(&faults, d.source, document.Keys("spec", "group")),
		kind:     requiredString(&faults, d.source, document.Keys("spec", d.names, "kind")),
		versions: map[string]*version{},
	}
	versions := d.source.Dig("spec", "versions").Len()
	if versions == 0 {
		faults.Add(fault.Invalid("/spec/versions", "spec.versions must list at least one version"))
	}
	for i := range versions {
		err := d.addVersion(budget, r, append(document.Keys("spec", "versions"), document.Index(i)))
		if err != nil && fault.From(err).Code != fault.InvalidRequest {
			return nil, err
		}
		faults.Add(err)
	}
	schemas := make(map[string]func() document.Value, versions)
	for apiVersion, v := range r.versions {
		schemas[apiVersion] = v.schema
	}
	r.custom = apply.NewCustom(schemas)
	return r, faults.Err()
}

func (d definition) addVersion(budget *limit.Budget, r *resource, at document.Path) error {
	written := d.source.At(at)
	name := written.Get("name").Str()
	apiVersion := r.group + "/" + name
	if name == "" || r.versions[apiVersion] != nil {
		return fault.Invalid(at.Pointer()+"/name", "each version must have a name of its own")
	}
	v, err := compileVersion(budget, d.complete(written.Dig("schema", "openAPIV3Schema")))
	if err != nil {
		return fault.Under(at.Pointer()+"/schema/openAPIV3Schema", err)
	}
	if r.stored == "" || written.Get(d.storedFlag).IsTrue() {
		r.stored = apiVersion
	}
	r.apiVersions, r.versions[apiVersion], r.bytes = append(r.apiVersions, apiVersion), v, r.bytes+v.bytes
	return nil
}

func requiredString(faults *fault.List, source document.Value, path document.Path) string {
	text := source.At(path).Str()
	if text == "" {
		faults.Add(fault.Invalid(path.Pointer(), "%s must be a string that is not empty", path))
	}
	return strings.Clone(text)
}

func (r *resource) version(apiVersion string) *version {
	if r == nil {
		return nil
	}
	return r.versions[apiVersion]
}

func (r *resource) inGroup(apiVersion string) bool { return strings.HasPrefix(apiVersion, r.group+"/") }

func (r *resource) check(budget *limit.Budget, doc document.Value) (Report, error) {
	v := r.version(doc.Get("apiVersion").Str())
	if v == nil {
		return mismatch("apiVersion", strings.Join(r.apiVersions, " or ")), nil
	}
	defaulted, err := r.custom.WithDefaults(budget.Limits, doc)
	if err != nil {
		return Report{}, err
	}
	return v.check(budget, doc, defaulted)
}
