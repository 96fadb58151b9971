package fieldset

import (
	"errors"
	"strings"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// FieldsV1 is a tree of objects. A key is "f:" and a field's name, or an item as the library spells it.
// A member is an empty object, or else one that has the key ".".
const (
	fieldPrefix = "f:"
	selfKey     = "."
)

// Read returns the set that a FieldsV1 object lists, and false if it is not one.
func Read(listed document.Value) (Set, bool) {
	if listed.IsSet() && listed.Kind() != document.Object {
		return nil, false
	}
	if listed.Count() == 0 {
		return nil, true
	}
	fields := make([]Field, 0, listed.Len())
	for key, inside := range listed.Members() {
		if key == selfKey {
			continue
		}
		element, err := readElement(key)
		if errors.Is(err, fieldpath.ErrUnknownPathElementType) {
			continue // the format reserves these for later versions
		}
		below, ok := Read(inside)
		if err != nil || !ok {
			return nil, false
		}
		isMember := len(below) == 0 || inside.Get(selfKey).Exists()
		fields = append(fields, Field{Element: element, IsMember: isMember, Below: below})
	}
	return Of(fields), true
}

func readElement(key string) (Element, error) {
	if name, isField := strings.CutPrefix(key, fieldPrefix); isField {
		return Named(name), nil
	}
	item, err := fieldpath.DeserializePathElement(key)
	return Element{item: &item}, err
}

// AppendJSON appends the set as FieldsV1. It fails on an item whose key JSON cannot hold.
func (s Set) AppendJSON(out []byte) ([]byte, error) { return s.appendObject(out, false) }

func (s Set) appendObject(out []byte, isMember bool) (_ []byte, err error) {
	out = append(out, '{')
	if isMember && len(s) > 0 {
		out = append(out, `".":{},`...)
	}
	for i, field := range s {
		if i > 0 {
			out = append(out, ',')
		}
		if out, err = field.appendKey(out); err != nil {
			return nil, err
		}
		if out, err = field.Below.appendObject(append(out, ':'), field.IsMember); err != nil {
			return nil, err
		}
	}
	return append(out, '}'), nil
}

func (e Element) appendKey(out []byte) ([]byte, error) {
	if e.item == nil {
		return document.AppendQuoted(out, fieldPrefix+e.name), nil
	}
	key, err := fieldpath.SerializePathElement(*e.item)
	return document.AppendQuoted(out, key), err
}
