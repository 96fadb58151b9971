package jsonschema

import (
	"errors"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// validator is one compilation of a source. It serves one request at a time.
type validator struct {
	source  source
	root    *jsonschema.Schema
	schemas []*jsonschema.Schema
	// tracksEvaluated is set if the library notes, at each level, the keys and items that no keyword has reached.
	tracksEvaluated bool
	run             *run
}

// run is the state of one compilation or check.
type run struct {
	budget    *limit.Budget
	compiling bool
	visits    limit.Visits
	digits    int // of the longest number in the schema or the document
	depth     int // schemas whose check is under way
	tracked   int // keys and items of the values at those schemas
	errors    int // the size of those that the library may still hold
}

// validate returns nil for a valid document. It fails only at a limit.
func (v *validator) validate(budget *limit.Budget, doc document.Value) (*jsonschema.ValidationError, error) {
	if err := budget.Charge(limit.CopiedValue, doc.Count()); err != nil {
		return nil, err
	}
	c := converter{digits: v.source.digits}
	data := c.convert(doc)
	if err := c.err(); err != nil {
		return nil, err
	}
	v.run = &run{budget: budget, visits: budget.NewVisits(doc.Count()), digits: c.digits}
	defer func() { v.run = nil }()
	var failure *jsonschema.ValidationError
	err := catchRefusal(func() { failure, _ = errors.AsType[*jsonschema.ValidationError](v.root.Validate(data)) })
	return failure, err
}

// refusal is the panic that ends the library's work, which has no other way out.
type refusal struct {
	err error
}

func stopOn(err error) {
	if err != nil {
		panic(refusal{err})
	}
}

func catchRefusal(work func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	work()
	return nil
}
