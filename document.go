package patchbay

import (
	"cmp"
	"context"
	"encoding/json"
	"math"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Input is a [Text], an [Object], or a [Document] from an earlier result. Nil is an input that is not given.
type Input interface {
	isInput()
}

// Text is JSON or YAML, as a file holds it. In a list of inputs it may be a stream or a List.
type Text []byte

func (Text) isInput() {}

// Object is a decoded object, such as the content of an Unstructured. It is read as encoding/json would write it.
type Object map[string]any

func (Object) isInput() {}

// Document is a JSON value in a result. It never changes. The zero Document is one that is not there.
type Document struct {
	json string
}

func newDocument(v document.Value) Document {
	if !v.Exists() {
		return Document{}
	}
	return Document{json: v.String()}
}

func (Document) isInput() {}

func (d Document) value() document.Value { return document.FromJSON(cmp.Or(d.json, "null")) }

// IsZero reports whether the document is not there.
func (d Document) IsZero() bool { return d.json == "" }

// String returns the document as compact JSON, with its keys in their order.
func (d Document) String() string { return d.json }

// MarshalJSON returns the same as String, but null for the zero Document.
func (d Document) MarshalJSON() ([]byte, error) { return []byte(cmp.Or(d.json, "null")), nil }

// YAML returns the document as block YAML.
func (d Document) YAML() []byte {
	text, _ := yaml.AppendPortable(nil, d.value(), math.MaxInt)
	return text
}

// Map returns a new copy of an object, with whole numbers as int64 and others as float64, as Kubernetes has them.
// It returns nil for any other value.
func (d Document) Map() map[string]any {
	object, _ := document.ToAny(d.value()).(map[string]any)
	return object
}

// inputReader reads the inputs of one call, and gathers their faults.
type inputReader struct {
	limits *limit.Limits
	faults fault.List
}

// err returns what keeps the call from starting.
func (r *inputReader) err(ctx context.Context) error {
	if ctx.Err() != nil {
		return fault.New(fault.Canceled, "", "the call was canceled")
	}
	return r.faults.Err()
}

// text returns an input as JSON or YAML. ok is false if it is not given, or cannot be used.
func (r *inputReader) text(pointer string, input Input) (text string, ok bool) {
	text, given, err := textOf(input)
	if err == nil {
		err = r.limits.CheckBody(int64(len(text)))
	}
	r.faults.AddUnder(pointer, err)
	return text, given && err == nil
}

func textOf(input Input) (text string, given bool, err error) {
	switch input := input.(type) {
	case nil:
		return "", false, nil
	case Text:
		return string(input), input != nil, nil
	case Document:
		return input.json, !input.IsZero(), nil
	case Object:
		encoded, err := json.Marshal(map[string]any(input))
		if err != nil {
			return "", false, fault.Invalid("", "the object cannot be written as JSON").WithDetail(err.Error())
		}
		return string(encoded), input != nil, nil
	default:
		return "", false, fault.Invalid("", "an input must be a Text, an Object or a Document, and not a %T", input)
	}
}

// one returns Absent for an input that is not given.
func (r *inputReader) one(pointer string, input Input) document.Value {
	text, ok := r.text(pointer, input)
	if !ok {
		return document.Value{}
	}
	v, _, err := yaml.Reader{Limits: r.limits, JSONComments: true}.One(text, document.Unknown)
	r.faults.AddUnder(pointer, err)
	return v
}

// all returns nil only for a nil list.
func (r *inputReader) all(pointer string, inputs []Input) []document.Value {
	if inputs == nil {
		return nil
	}
	values := []document.Value{}
	for _, input := range inputs {
		text, ok := r.text(pointer, input)
		if !ok {
			continue
		}
		documents, _, err := yaml.Reader{Limits: r.limits, JSONComments: true}.All(text, document.Unknown)
		r.faults.AddUnder(pointer, err)
		values = append(values, stream.Values(stream.Flatten(documents))...)
	}
	return values
}

// frozen returns values that goroutines may read at once.
func frozen(values []document.Value) []document.Value {
	for i, v := range values {
		values[i] = v.Freeze()
	}
	return values
}
