// Package schema checks documents against schemas, CRDs and XRDs, and says what those know of a kind.
// Each sort of schema has a package below this one.
package schema

import (
	"strings"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/crd"
	"github.com/patchbay-dev/patchbay/internal/schema/report"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
)

type (
	// Report is what a check found.
	Report = report.Report
	// Shape is what a schema says of one place in a document.
	Shape = shape.Shape
)

// The kinds of resource that define other kinds.
const (
	CRDKind = crd.CRDKind
	XRDKind = crd.XRDKind
)

// Schema is a compiled schema of any sort. Goroutines may share it.
type Schema struct {
	compiled compiled
	secrets  sync.Map // the secret.Rule of each root *shape.Part
}

// compiled is what each sort of schema offers.
type compiled interface {
	// Check reports how doc breaks the schema. If old exists, doc is an update of it.
	Check(budget *limit.Budget, old, doc document.Value) (report.Report, error)
	// Root returns what the schema says of a whole document of this kind, or nil.
	Root(apiVersion, kind string) *shape.Part
	Bytes() int
}

// Bytes is about how much memory the schema takes once all of it has been used.
func (s *Schema) Bytes() int { return s.compiled.Bytes() }

// Check reports how doc breaks the schema. It fails only at a limit.
func (s *Schema) Check(budget *limit.Budget, doc document.Value) (Report, error) {
	return s.CheckUpdate(budget, document.Value{}, doc)
}

// CheckUpdate is Check for a document that takes the place of old, so that a CRD's oldSelf rules run too.
func (s *Schema) CheckUpdate(budget *limit.Budget, old, doc document.Value) (Report, error) {
	found, err := s.compiled.Check(budget, old, doc)
	hideSecrets(found, old, doc)
	return found, err
}

// Shape returns what the schema says of a kind's documents, or nil if it says nothing. A plain schema speaks
// of every kind. An empty kind is the defined one, and an empty apiVersion its stored version.
func (s *Schema) Shape(apiVersion, kind string) *Shape { return shape.New(s.root(apiVersion, kind)) }

// Prune drops the fields that a CRD or XRD does not declare, as a cluster does, and calls dropped with the path of
// each and the shape of its parent. The path is valid during the call. A document that the schema does not describe
// comes back as it is.
func (s *Schema) Prune(doc document.Value, dropped func(path document.Path, parent *Shape)) document.Value {
	return shape.Prune(s.root(object.TypeOf(doc)), doc, func(path document.Path, parent *shape.Part) {
		dropped(path, shape.New(parent))
	})
}

func (s *Schema) root(apiVersion, kind string) *shape.Part {
	if s == nil {
		return nil
	}
	return s.compiled.Root(apiVersion, kind)
}

// Definition returns the CRD or XRD, or nil for any other schema and for none.
func (s *Schema) Definition() *crd.Definition {
	if s == nil {
		return nil
	}
	definition, _ := s.compiled.(*crd.Definition)
	return definition
}

// Describes reports whether the schema is a CRD or XRD that has this version of this kind.
func (s *Schema) Describes(apiVersion, kind string) bool {
	return s.Definition().Kind(kind).Has(apiVersion)
}

// Custom returns how doc merges, or nil unless the schema is the definition of its group and kind.
func (s *Schema) Custom(doc document.Value) *apply.Custom {
	apiVersion, name := object.TypeOf(doc)
	kind := s.Definition().Kind(name)
	if kind == nil || !strings.HasPrefix(apiVersion, kind.Group+"/") {
		return nil
	}
	return kind.Custom
}

// WithDefaults fills in the defaults of a CRD or XRD. A document that the schema does not describe comes back as it is.
func (s *Schema) WithDefaults(limits *limit.Limits, doc document.Value) (document.Value, error) {
	if !s.Describes(object.TypeOf(doc)) {
		return doc, nil
	}
	return s.Custom(doc).WithDefaults(limits, doc)
}
