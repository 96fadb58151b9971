// Package selection is what function-environment-configs and function-extra-resources have in common: entries
// that ask for resources by name or by labels, and then count, sort and cut what is found.
package selection

import (
	"cmp"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Policy is an input's spec.policy.
type Policy struct {
	Resolution string `json:"resolution"`
}

// Reference is an entry's ref.
type Reference struct {
	Name string `json:"name"`
}

// Selector is an entry's selector.
type Selector struct {
	MatchLabels     []Label `json:"matchLabels"`
	MinMatch        int     `json:"minMatch"`
	MaxMatch        *int    `json:"maxMatch"`
	SortByFieldPath string  `json:"sortByFieldPath"`
}

// Label is one of a selector's labels.
type Label struct {
	Type                string  `json:"type"`
	Key                 string  `json:"key"`
	Value               *string `json:"value"`
	ValueFromFieldPath  *string `json:"valueFromFieldPath"`
	FromFieldPathPolicy string  `json:"fromFieldPathPolicy"`
}

// Settings are one entry as it is written, with what its function and its input add.
type Settings struct {
	Pointer   string
	Of        pipeline.Type
	Namespace string
	Type      string // Reference, the default, or Selector
	Reference *Reference
	Selector  *Selector
	Single    bool // a selector must find exactly one resource
	Policy    Policy
}

// Entry is a compiled entry. It is safe for concurrent use.
type Entry struct {
	Settings
	labels []label
	sortBy fieldpath.Path
}

type label struct {
	key      string
	value    string
	from     *fieldpath.Path // nil if the value is a constant
	optional bool
	pointer  string
}

// Compile checks an entry. Its faults have whole pointers.
func Compile(budget *limit.Budget, settings Settings) (*Entry, error) {
	e := &Entry{Settings: settings}
	switch cmp.Or(settings.Type, "Reference") {
	case "Reference":
		e.Selector = nil
		if e.Reference == nil || e.Reference.Name == "" {
			return nil, fault.Invalid(e.Pointer+"/ref", "ref.name is required unless type is Selector")
		}
		return e, nil
	case "Selector":
		e.Reference = nil
		return e, fault.Under(e.Pointer+"/selector", e.compileSelector(budget))
	default:
		// The real functions pass over such an entry.
		e.Reference = nil
		e.Selector = &Selector{}
		return e, nil
	}
}

func (e *Entry) compileSelector(budget *limit.Budget) error {
	selector := e.Selector
	if selector == nil {
		return fault.Invalid("", "selector is required when type is Selector")
	}
	var faults fault.List
	if selector.MinMatch < 0 || selector.MaxMatch != nil && *selector.MaxMatch < 0 {
		faults.Add(fault.Invalid("", "minMatch and maxMatch must not be negative"))
	}
	var err error
	e.sortBy, err = fieldpath.Parse(cmp.Or(selector.SortByFieldPath, "metadata.name"), budget.Limits)
	faults.AddUnder("/sortByFieldPath", err)
	for i, written := range selector.MatchLabels {
		pointer := document.Path{document.Key("matchLabels"), document.Index(i)}.Pointer()
		faults.AddUnder(pointer, e.addLabel(budget, written, e.Pointer+"/selector"+pointer))
	}
	return faults.Err()
}

func (e *Entry) addLabel(budget *limit.Budget, written Label, pointer string) error {
	compiled := label{key: written.Key, optional: written.FromFieldPathPolicy == "Optional", pointer: pointer}
	switch cmp.Or(written.Type, "FromCompositeFieldPath") {
	case "Value":
		if written.Value == nil {
			return fault.Invalid("/value", "value is required when type is Value")
		}
		compiled.value = *written.Value
	case "FromCompositeFieldPath":
		if written.ValueFromFieldPath == nil {
			return fault.Invalid("/valueFromFieldPath", "valueFromFieldPath is required unless type is Value")
		}
		path, err := fieldpath.Parse(*written.ValueFromFieldPath, budget.Limits)
		if err != nil {
			return fault.Under("/valueFromFieldPath", err)
		}
		compiled.from = &path
	default:
		return nil // the real functions pass over such a label
	}
	e.labels = append(e.labels, compiled)
	return nil
}
