package service

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/schema/skim"
	"github.com/patchbay-dev/patchbay/internal/service/cache"
)

// CRDFinder supplies CRDs that are too many to put in a request. It returns an Absent value for a kind that it
// lacks. Faults in the CRD get the pointer that it gives.
type CRDFinder func(group, kind string) (crd document.Value, pointer string, err error)

// schema returns the schema, CRD or XRD at pointer, compiled. It is nil if the request has none there.
func (s *Service) schema(budget *limit.Budget, source document.Value, pointer string) (*schema.Schema, error) {
	if !source.IsSet() {
		return nil, nil
	}
	found, err := s.cachedSchema(budget, schemaRecipe{Text: source.SourceJSON(), Source: source})
	return found, fault.Under(pointer, err)
}

type schemaRecipe = cache.Recipe[*schema.Schema]

func (s *Service) cachedSchema(budget *limit.Budget, recipe schemaRecipe) (*schema.Schema, error) {
	recipe.Kind = "schema"
	recipe.Bytes = (*schema.Schema).Bytes
	return cache.Get(s.schemas, budget, recipe, schema.Compile)
}

type groupKind struct{ group, kind string }

// definitions finds the CRD or XRD of a kind for one request, and compiles it when it is first asked for. Its callers
// take no error, so if compiling fails it says that there is no definition, and keeps the failure in err.
type definitions struct {
	service *Service
	budget  *limit.Budget
	finder  CRDFinder // comes before the catalog, and may be nil
	known   map[groupKind]*schema.Schema
	err     error

	hasPasswords map[groupKind]bool // see mayHaveSecrets
}

func (s *Service) newDefinitions(budget *limit.Budget) *definitions {
	return &definitions{service: s, budget: budget}
}

func (d *definitions) remember(key groupKind, found *schema.Schema) {
	if d.known == nil {
		d.known = map[groupKind]*schema.Schema{}
	}
	d.known[key] = found
}

// find returns the definition of a group and kind, or nil. It may lack the version, which its Check then reports.
func (d *definitions) find(apiVersion, kind string) *schema.Schema {
	group, _, _ := strings.Cut(apiVersion, "/")
	key := groupKind{group, kind}
	found, asked := d.known[key]
	if asked || d.err != nil || d.finder == nil && d.service.catalog == nil {
		return found
	}
	found, d.err = d.compile(apiVersion, key)
	d.remember(key, found)
	return found
}

func (d *definitions) compile(apiVersion string, key groupKind) (*schema.Schema, error) {
	if d.finder != nil {
		source, pointer, err := d.finder(key.group, key.kind)
		if err != nil {
			return nil, err
		}
		if source.Exists() {
			return d.service.schema(d.budget, source, pointer)
		}
	}
	if entry := d.service.catalog.Find(apiVersion, key.kind); entry != nil {
		return d.compileEntry(entry)
	}
	return nil, nil
}

func (d *definitions) compileEntry(entry *skim.Entry) (*schema.Schema, error) {
	place := fmt.Sprintf("%s#%d%s", entry.FileName, entry.Document, entry.Path.Pointer())
	read := func() (document.Value, error) { return entry.Read(d.budget) }
	found, err := d.service.cachedSchema(d.budget, schemaRecipe{Variant: "catalog", Text: place, Read: read})
	if err == nil || fault.EndsRequest(err) {
		return found, err
	}
	return nil, fault.Invalid("", "a definition in --schema-dir is at fault: %v", entry.Blame(err))
}

// SchemaFor returns the schema that the request gave, or else the definition of the document's kind, or nil.
// The schema of the built-in kinds leaves all others to their definitions.
func (d *definitions) SchemaFor(doc document.Value, given *schema.Schema) *schema.Schema {
	switch {
	case given == nil && d.service.catalog == nil:
		return nil
	case given == nil || given == schema.Kubernetes() && given.Shape(object.TypeOf(doc)) == nil:
		return cmp.Or(d.find(object.TypeOf(doc)), given)
	default:
		return given
	}
}

// Err is the failure to compile a definition that was asked for.
func (d *definitions) Err() error { return d.err }
