package document

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
)

// ToAny returns v as the Kubernetes libraries want it: map[string]any, []any, int64, float64, string, bool or nil.
func ToAny(v Value) any {
	switch v.kind {
	case Bool:
		return v.IsTrue()
	case Integer:
		return v.Int()
	case Float:
		return v.Float()
	case String:
		return v.text
	case Array:
		items := make([]any, v.Len())
		for i, item := range v.Items() {
			items[i] = ToAny(item)
		}
		return items
	case Object:
		members := make(map[string]any, v.Len())
		for key, value := range v.Members() {
			members[key] = ToAny(value)
		}
		return members
	default:
		return nil
	}
}

// FromAny is the way back from ToAny. It gives the result the key order and number spelling of the
// originals, which are the values it was made from, the first one foremost. Other keys go last, sorted.
func FromAny(data any, originals ...Value) (Value, error) {
	switch data := data.(type) {
	case nil:
		return NewNull(), nil
	case bool:
		return NewBool(data), nil
	case string:
		return NewString(data), nil
	case int:
		return respell(NewInt(int64(data)), originals), nil
	case int64:
		return respell(NewInt(data), originals), nil
	case float64:
		return fromFloat(data, originals)
	case []any:
		return fromSlice(data, originals)
	case map[string]any:
		return fromMap(data, originals)
	}
	text, err := json.Marshal(data)
	if err != nil {
		return Value{}, fmt.Errorf("converting a %T: %w", data, err)
	}
	return FromJSON(string(text)), nil
}

func respell(n Value, originals []Value) Value {
	if i := slices.IndexFunc(originals, func(o Value) bool { return Equal(o, n) }); i >= 0 {
		return originals[i]
	}
	return n
}

func fromFloat(f float64, originals []Value) (Value, error) {
	if i := slices.IndexFunc(originals, func(o Value) bool { return o.IsNumber() && o.Float() == f }); i >= 0 {
		return originals[i], nil
	}
	if math.IsInf(f, 0) || math.IsNaN(f) {
		return Value{}, fmt.Errorf("converting %v: JSON has no such number", f)
	}
	return NewFloat(f), nil
}

func fromMap(data map[string]any, originals []Value) (Value, error) {
	keys := make([]string, 0, len(data))
	for i, original := range originals {
		for key := range original.Keys() {
			if _, kept := data[key]; kept && !anyHas(originals[:i], key) {
				keys = append(keys, key)
			}
		}
	}
	if len(keys) < len(data) {
		isOld := func(key string) bool { return anyHas(originals, key) }
		added := slices.DeleteFunc(slices.Sorted(maps.Keys(data)), isOld)
		keys = append(keys, added...)
	}
	members := make([]Member, len(keys))
	inside := make([]Value, len(originals))
	for i, key := range keys {
		for j, original := range originals {
			inside[j] = original.Get(key)
		}
		value, err := FromAny(data[key], inside...)
		if err != nil {
			return Value{}, err
		}
		members[i] = Member{Key: key, Value: value}
	}
	return NewObject(members...), nil
}

func anyHas(objects []Value, key string) bool {
	return slices.ContainsFunc(objects, func(o Value) bool { return o.Get(key).Exists() })
}

func fromSlice(data []any, originals []Value) (v Value, err error) {
	matchers := make([]ItemMatcher, len(originals))
	for j, original := range originals {
		matchers[j] = NewItemMatcher(original)
	}
	items := make([]Value, len(data))
	inside := make([]Value, len(originals))
	for i, item := range data {
		fields, _ := item.(map[string]any)
		for j, m := range matchers {
			inside[j] = originals[j].Item(m.Match(i, func(key string) Value { return scalarFromAny(fields[key]) }))
		}
		if items[i], err = FromAny(item, inside...); err != nil {
			return Value{}, err
		}
	}
	return NewArray(items...), nil
}

func scalarFromAny(data any) Value {
	switch data := data.(type) {
	case string:
		return NewString(data)
	case int64:
		return NewInt(data)
	default:
		return Value{}
	}
}
