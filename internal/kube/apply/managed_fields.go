package apply

import (
	"errors"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/fieldset"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

const (
	operationApply  = "Apply"
	operationUpdate = "Update"
	fieldsV1        = "FieldsV1"

	// Each owner is set against every change, and against the other owners.
	itemsPerOwner = 1000
)

// owner is one entry of managedFields.
type owner struct {
	manager, operation, subresource, apiVersion string
	fields                                      fieldset.Set

	entry   document.Value // as it came, if it did
	changed bool           // fields differs from what entry says
}

// ownerID tells owners apart. An applier is the same owner in every version; an updater is not.
type ownerID struct {
	manager, operation, subresource, updatedVersion string
}

func (o *owner) id() ownerID {
	id := ownerID{manager: o.manager, operation: o.operation, subresource: o.subresource}
	if o.operation == operationUpdate {
		id.updatedVersion = o.apiVersion
	}
	return id
}

func (o *owner) setFields(fields fieldset.Set) {
	o.fields = fields
	o.changed = true
}

// readOwners reads managedFields. Of two entries for one owner, the later counts.
func readOwners(budget *limit.Budget, entries document.Value) ([]*owner, error) {
	if entries.IsSet() && entries.Kind() != document.Array {
		return nil, fault.Failed("in the live object, %s must be an array, not %s", object.ManagedFieldsPath, entries.Kind())
	}
	if most := budget.Items / itemsPerOwner; entries.Len() > most {
		return nil, limit.Exceeded("max-items", "%s has more than %d entries, a thousandth of the limit", object.ManagedFieldsPath, most)
	}
	owners := make([]*owner, entries.Len())
	latest := map[ownerID]*owner{}
	for i, entry := range entries.Items() {
		o, err := readOwner(entry)
		if err != nil {
			return nil, fault.Failed("in the live object, %s[%d] %v", object.ManagedFieldsPath, i, err)
		}
		if err := budget.Work(entry.Size()); err != nil {
			return nil, err
		}
		owners[i] = o
		latest[o.id()] = o
	}
	return slices.DeleteFunc(owners, func(o *owner) bool { return latest[o.id()] != o }), nil
}

func readOwner(entry document.Value) (*owner, error) {
	o := &owner{
		manager: entry.Get("manager").Str(), operation: entry.Get("operation").Str(),
		subresource: entry.Get("subresource").Str(), apiVersion: entry.Get("apiVersion").Str(),
		entry: entry,
	}
	switch {
	case o.operation != operationApply && o.operation != operationUpdate:
		return nil, errors.New("must have the operation Apply or Update")
	case o.apiVersion == "":
		return nil, errors.New("must have an apiVersion")
	case entry.Get("fieldsType").Str() != fieldsV1:
		return nil, errors.New("must have the fieldsType FieldsV1")
	}
	fields, ok := fieldset.Read(entry.Get("fieldsV1"))
	if !ok {
		return nil, errors.New("has a fieldsV1 that is not a set of fields")
	}
	o.fields = fields
	return o, nil
}

// writeOwners returns the managedFields of an object, or Absent if nobody owns anything.
func writeOwners(limits *limit.Limits, owners []*owner, obj document.Value) (document.Value, error) {
	var entries []document.Value
	for _, o := range owners {
		if len(o.fields) == 0 {
			continue
		}
		entry, err := o.write(limits, obj)
		if err != nil {
			return document.Value{}, err
		}
		entries = append(entries, entry)
	}
	if len(entries) == 0 {
		return document.Value{}, nil
	}
	return document.NewArray(entries...), nil
}

func (o *owner) write(limits *limit.Limits, obj document.Value) (document.Value, error) {
	if o.entry.Exists() && !o.changed {
		return o.entry, nil
	}
	const usualBytes = 1024
	text, err := o.fields.AppendJSON(make([]byte, 0, usualBytes))
	if err != nil {
		return document.Value{}, fault.Failed("the key of a list item cannot be written in managedFields").WithDetail(err.Error())
	}
	fields, err := document.Reader{Limits: limits}.JSON(string(text))
	fields = fields.MadeFrom(obj) // it spells out the object's keys, and the values that tell list items apart
	if o.entry.Exists() {
		return o.entry.With("fieldsV1", fields), err
	}
	return document.NewObject(
		document.Field("manager", document.NewString(o.manager)),
		document.Field("operation", document.NewString(o.operation)),
		document.Field("apiVersion", document.NewString(o.apiVersion)),
		document.Field("fieldsType", document.NewString(fieldsV1)),
		document.Field("fieldsV1", fields),
	), err
}
