package protocol

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// The fields of google.protobuf.Struct, ListValue and Value.
const (
	structFields protowire.Number = 1
	listValues   protowire.Number = 1

	valueNull   protowire.Number = 1
	valueNumber protowire.Number = 2
	valueString protowire.Number = 3
	valueBool   protowire.Number = 4
	valueStruct protowire.Number = 5
	valueList   protowire.Number = 6
)

// object appends an object as a Struct field, and nothing for any other value.
func (e *encoder) object(number protowire.Number, object document.Value) {
	if object.Kind() != document.Object {
		return
	}
	start := e.begin(number)
	for key, value := range object.Members() {
		entry := e.begin(structFields)
		e.text(entryKey, key)
		e.value(entryValue, value)
		e.end(entry)
	}
	e.end(start)
}

func (e *encoder) value(number protowire.Number, v document.Value) {
	start := e.begin(number)
	switch v.Kind() {
	case document.String:
		e.text(valueString, v.Str())
	case document.Bool:
		e.varint(valueBool, protowire.EncodeBool(v.IsTrue()))
	case document.Integer, document.Float:
		e.out = protowire.AppendTag(e.out, valueNumber, protowire.Fixed64Type)
		e.out = protowire.AppendFixed64(e.out, math.Float64bits(v.Float()))
	case document.Object:
		e.object(valueStruct, v)
	case document.Array:
		list := e.begin(valueList)
		for _, item := range v.Items() {
			e.value(listValues, item)
		}
		e.end(list)
	default:
		e.varint(valueNull, 0)
	}
	e.end(start)
}

type member struct{ key, value []byte }

// object decodes a Struct. Its keys have no order, so they are sorted. It is Absent if encoded is nil.
// It goes by way of JSON text, since a document that came as JSON is opened only where it is read, and its text
// is the key of the cache.
func (d *decoder) object(encoded []byte) document.Value {
	if encoded == nil || d.err != nil || !d.allows(d.budget.Work(len(encoded))) {
		return document.Value{}
	}
	d.json = slices.Grow(d.json[:0], len(encoded))
	d.appendStruct(encoded, 1)
	if d.err != nil || !d.allows(d.budget.WaitForRoom(len(d.json))) {
		return document.Value{}
	}
	object, err := document.Reader{Limits: d.budget.Limits}.JSON(string(d.json))
	if d.allows(err) {
		d.err = d.budget.Grow(object.Size(), object.Count())
	}
	return object
}

func (d *decoder) appendStruct(encoded []byte, depth int) {
	if !d.allows(d.budget.CheckNesting(depth)) {
		return
	}
	base := len(d.members)
	for entry := range d.repeated(encoded, structFields) {
		if len(d.members) == cap(d.members) && !d.allows(d.budget.Charge(limit.PendingMember, len(d.members))) {
			return
		}
		key, value := d.entry(entry)
		d.members = append(d.members, member{key, value})
	}
	members := d.members[base:]
	slices.SortStableFunc(members, func(a, b member) int { return bytes.Compare(a.key, b.key) })

	d.json = append(d.json, '{')
	for i, m := range members {
		if i+1 < len(members) && bytes.Equal(m.key, members[i+1].key) {
			continue // the last of a key counts
		}
		d.appendString(m.key)
		d.json = append(d.json, ':')
		d.appendValue(m.value, depth)
		d.json = append(d.json, ',')
	}
	d.closeWith('}')
	d.members = d.members[:base]
}

func (d *decoder) appendList(encoded []byte, depth int) {
	if !d.allows(d.budget.CheckNesting(depth)) {
		return
	}
	d.json = append(d.json, '[')
	for item := range d.repeated(encoded, listValues) {
		d.appendValue(item, depth)
		d.json = append(d.json, ',')
	}
	d.closeWith(']')
}

func (d *decoder) appendString(text []byte) {
	if !utf8.Valid(text) {
		d.fail(malformed("a string is not UTF-8"))
		return
	}
	d.json = document.AppendQuoted(d.json, string(text))
}

func (d *decoder) closeWith(bracket byte) {
	d.json = append(bytes.TrimSuffix(d.json, []byte{','}), bracket)
}

func (d *decoder) appendValue(encoded []byte, depth int) {
	switch f := d.kindOf(encoded); f.number {
	case valueString:
		d.appendString(f.payload)
	case valueBool:
		d.json = strconv.AppendBool(d.json, protowire.DecodeBool(f.scalar))
	case valueNumber:
		number := math.Float64frombits(f.scalar)
		if math.IsNaN(number) || math.IsInf(number, 0) {
			d.fail(malformed("a number is NaN or infinite"))
			return
		}
		d.json = document.AppendJSON(d.json, document.NewFloat(number))
	case valueStruct:
		d.appendStruct(f.payload, depth+1)
	case valueList:
		d.appendList(f.payload, depth+1)
	default:
		d.json = append(d.json, "null"...)
	}
}

var wireTypeOf = [...]protowire.Type{
	valueNull:   protowire.VarintType,
	valueNumber: protowire.Fixed64Type,
	valueString: protowire.BytesType,
	valueBool:   protowire.VarintType,
	valueStruct: protowire.BytesType,
	valueList:   protowire.BytesType,
}

// kindOf returns the field that a Value has set. If it has none, the number is 0.
func (d *decoder) kindOf(value []byte) (kind field) {
	for len(value) > 0 {
		var f field
		f, value = d.cut(value)
		if f.number <= valueList && f.wireType == wireTypeOf[f.number] {
			kind = f
		}
	}
	return kind
}
