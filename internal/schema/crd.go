package schema

import (
	"slices"
	"strings"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

const (
	crdKind       = "CustomResourceDefinition"
	crdAPIVersion = "apiextensions.k8s.io/v1"
)

// resource is one kind that a CRD or XRD defines.
type resource struct {
	group, kind string
	apiVersions []string // as listed
	stored      string
	versions    map[string]*version
	custom      *kube.Custom
	bytes       int
}

// version holds only text until it is used, since a catalog has many kinds that no request names.
type version struct {
	schema    func() document.Value // with ObjectMeta
	root      func() *node
	validator func() (*validator, error)
}

func compileCRD(budget *limit.Budget, source document.Value) (*Schema, error) {
	if source.Get("apiVersion").Str() != crdAPIVersion {
		return nil, fault.Invalid("/apiVersion", "a %s must have the apiVersion %s", crdKind, crdAPIVersion)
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
	versions := d.source.Dig("spec", "versions").Items()
	if len(versions) == 0 {
		faults.Add(fault.Invalid("/spec/versions", "spec.versions must list at least one version"))
	}
	if err := checkSchemaSize(budget, d.source); err != nil {
		return nil, err
	}
	schemas := map[string]func() document.Value{}
	for i, written := range versions {
		at := append(document.Keys("spec", "versions"), document.Index(i))
		apiVersion := r.group + "/" + requiredString(&faults, d.source, under(at, "name"))
		if _, listed := schemas[apiVersion]; listed {
			faults.Add(fault.Invalid(at.Pointer()+"/name", "an earlier version has the same name"))
		}
		if i == 0 || written.Get(d.storedFlag).IsTrue() {
			r.stored = apiVersion
		}
		schema := d.complete(written.Dig("schema", "openAPIV3Schema"))
		bytes, err := vetStructural(budget, schema)
		if err != nil && fault.From(err).Code != fault.InvalidRequest {
			return nil, err
		}
		faults.AddUnder(at.Pointer()+"/schema/openAPIV3Schema", err)
		r.apiVersions, r.versions[apiVersion] = append(r.apiVersions, apiVersion), newVersion(schema.String())
		schemas[apiVersion] = r.versions[apiVersion].schema
		r.bytes += bytes
	}
	r.custom = kube.NewCustom(schemas)
	return r, faults.Err()
}

func requiredString(faults *fault.List, source document.Value, path document.Path) string {
	text := source.At(path).Str()
	if text == "" {
		faults.Add(fault.Invalid(path.Pointer(), "%s must be a string that is not empty", path))
	}
	return strings.Clone(text)
}

func newVersion(vetted string) *version {
	v := &version{schema: sync.OnceValue(func() document.Value { return kube.WithObjectMeta(readOwn(vetted)).Freeze() })}
	v.root = sync.OnceValue(func() *node { return newParser(v.schema(), true).parse(nil, v.schema()) })
	v.validator = sync.OnceValues(func() (*validator, error) { return newValidator(v.schema(), v.root()) })
	return v
}

// readOwn reads a text that this package wrote or embeds.
func readOwn(text string) document.Value {
	limits := limit.Defaults()
	limits.Nesting = len(text)
	v, _, err := document.Reader{Limits: &limits}.One(text, document.Unknown)
	if err != nil {
		panic(err)
	}
	return v
}

func (r *resource) version(apiVersion string) *version {
	if r == nil {
		return nil
	}
	return r.versions[apiVersion]
}

func (r *resource) inGroup(apiVersion string) bool { return strings.HasPrefix(apiVersion, r.group+"/") }

// check does what the API server does with an object: it fills in defaults, drops unknown fields, and validates the rest.
func (r *resource) check(budget *limit.Budget, doc document.Value) (Report, error) {
	v := r.version(doc.Get("apiVersion").Str())
	if v == nil {
		return mismatch("apiVersion", strings.Join(r.apiVersions, " or ")), nil
	}
	defaulted, err := r.custom.WithDefaults(budget.Limits, doc)
	if err != nil {
		return Report{}, err
	}
	p := pruner{kept: document.NewDraft(defaulted), sent: doc}
	p.prune(v.root(), make(document.Path, 0, 16), defaulted)
	validator, err := v.validator()
	if err != nil {
		return Report{}, err
	}
	violations, err := validator.validate(budget, p.kept.Value())
	return Report{Violations: ordered(violations), UnknownFields: p.unknown}, err
}

// pruner drops the fields that a structural schema does not declare.
type pruner struct {
	sent    document.Value
	kept    document.Draft
	unknown []document.Path
}

func (p *pruner) prune(n *node, at document.Path, v document.Value) {
	if n == nil || n.properties == nil && n.additional == nil && n.items == nil && !n.closed {
		return
	}
	for i, item := range v.Items() {
		p.prune(n.items, append(at, document.Index(i)), item)
	}
	for key, value := range v.Members() {
		if child := n.child(document.Key(key)); child != nil || !n.closed {
			p.prune(child, under(at, key), value)
		} else {
			p.drop(under(at, key))
		}
	}
}

func (p *pruner) drop(path document.Path) {
	p.kept.Remove(path)
	if len(p.unknown) < fault.MaxFaults && p.sent.At(path).Exists() {
		p.unknown = append(p.unknown, slices.Clone(path))
	}
}
