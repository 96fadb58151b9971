// Package jsonschema checks documents against JSON Schema, from draft 4 to 2020-12, by santhosh-tekuri/jsonschema.
//
// That library cannot be interrupted. So compiling is priced first, and each subschema is put behind a meter that
// charges the request for a visit.
package jsonschema

import (
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/report"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
)

// Schema is a compiled JSON Schema, which describes documents of every kind. Goroutines may share it.
type Schema struct {
	source source
	root   *shape.Part
	bytes  int

	// The meters of a validator know one request's budget, so a check needs a validator to itself. One is always
	// kept. Those that are made when requests overlap go with the next garbage collections.
	kept   chan *validator
	extras sync.Pool
}

// Compile reads a JSON Schema. Its faults point into written.
func Compile(budget *limit.Budget, written document.Value) (*Schema, error) {
	s := &Schema{kept: make(chan *validator, 1)}
	receipt, err := budget.Measure(func() error { return s.compile(budget, written) })
	if err != nil {
		return nil, err
	}
	s.bytes = receipt.Bytes()
	return s, nil
}

func (s *Schema) compile(budget *limit.Budget, written document.Value) (err error) {
	s.source, err = readSource(budget, written)
	if err != nil {
		return err
	}
	s.source.patterns = &pattern.Set{}
	v, err := newValidator(budget, s.source)
	if err != nil {
		return err
	}
	s.root = newShapeReader(s.source.survey.annotated).part(v.root)
	v.addMeters()
	s.kept <- v
	return nil
}

// Check reports how doc breaks the schema.
func (s *Schema) Check(budget *limit.Budget, _, doc document.Value) (report.Report, error) {
	v, err := s.borrow(budget)
	if err != nil {
		return report.Report{}, err
	}
	defer s.giveBack(v)
	failure, err := v.validate(budget, doc)
	if failure == nil {
		return report.Report{}, err
	}
	return explain(doc, failure), nil
}

func (s *Schema) borrow(budget *limit.Budget) (*validator, error) {
	select {
	case v := <-s.kept:
		return v, nil
	default:
	}
	if v, found := s.extras.Get().(*validator); found {
		return v, nil
	}
	v, err := newValidator(budget, s.source)
	if err != nil {
		return nil, err
	}
	v.addMeters()
	return v, nil
}

func (s *Schema) giveBack(v *validator) {
	select {
	case s.kept <- v:
	default:
		s.extras.Put(v)
	}
}

// Root returns what the schema says of a whole document.
func (s *Schema) Root(_, _ string) *shape.Part { return s.root }

// Bytes is about how much memory the schema takes.
func (s *Schema) Bytes() int { return s.bytes }
