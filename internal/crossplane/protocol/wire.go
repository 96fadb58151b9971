package protocol

import (
	"iter"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

// A protobuf map is a repeated message with these two fields.
const (
	entryKey   protowire.Number = 1
	entryValue protowire.Number = 2
)

// field is one field of an encoded message.
type field struct {
	number   protowire.Number
	wireType protowire.Type
	payload  []byte // of a string or a message
	scalar   uint64 // of a varint or a double
}

// holds reports whether f is the string or message of a number.
func (f field) holds(number protowire.Number) bool {
	return f.number == number && f.wireType == protowire.BytesType
}

// decoder reads one message. After the first error it finds no more fields, and what it returns is of no use.
type decoder struct {
	budget  *limit.Budget
	err     error
	json    []byte   // of the Struct that is being read
	members []member // a stack: those of each Struct that is being read
}

func (d *decoder) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

// allows takes the outcome of a check or a charge, and reports whether to go on.
func (d *decoder) allows(err error) bool {
	d.fail(err)
	return d.err == nil
}

// cut returns the first field of a message, and what follows it. After an error it finds neither.
func (d *decoder) cut(message []byte) (f field, rest []byte) {
	var size int
	f.number, f.wireType, size = protowire.ConsumeTag(message)
	if size < 0 || d.err != nil {
		d.fail(errNotProtobuf)
		return field{}, nil
	}
	rest = message[size:]
	switch f.wireType {
	case protowire.BytesType:
		f.payload, size = protowire.ConsumeBytes(rest)
	case protowire.VarintType:
		f.scalar, size = protowire.ConsumeVarint(rest)
	case protowire.Fixed64Type:
		f.scalar, size = protowire.ConsumeFixed64(rest)
	default:
		size = protowire.ConsumeFieldValue(f.number, f.wireType, rest)
	}
	if size < 0 {
		d.fail(errNotProtobuf)
		return field{}, nil
	}
	return f, rest[size:]
}

// repeated yields the items of a repeated field of messages.
func (d *decoder) repeated(message []byte, number protowire.Number) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for rest := message; len(rest) > 0; {
			var f field
			f, rest = d.cut(rest)
			if f.holds(number) && !yield(f.payload) {
				return
			}
		}
	}
}

// entry returns the key and the value of a map's entry.
func (d *decoder) entry(encoded []byte) (key, value []byte) {
	for len(encoded) > 0 {
		var f field
		f, encoded = d.cut(encoded)
		switch {
		case f.holds(entryKey):
			key = f.payload
		case f.holds(entryValue):
			value = f.payload
		}
	}
	return key, value
}

// parts holds the messages that split took out of another, by field number. One that was not there is nil.
type parts [requestSchemas + 1][]byte

// split takes some inner messages out of a message, still encoded, and decodes all its other fields into others.
func (d *decoder) split(message []byte, others proto.Message, numbers ...protowire.Number) (taken parts) {
	var left []byte
	count := 0
	for len(message) > 0 {
		f, rest := d.cut(message)
		switch {
		case f.wireType != protowire.BytesType || !slices.Contains(numbers, f.number):
			left = append(left, message[:len(message)-len(rest)]...)
			count++
		case taken[f.number] == nil:
			taken[f.number] = slices.Clip(f.payload)
		default: // protobuf merges a message that comes in pieces
			taken[f.number] = append(taken[f.number], f.payload...)
		}
		message = rest
	}
	if d.err != nil || !d.allows(d.budget.Charge(limit.DecodedMessage, count)) {
		return taken
	}
	if len(left) > 0 && proto.Unmarshal(left, others) != nil {
		d.fail(errNotProtobuf)
	}
	return taken
}

// encoder builds a message.
type encoder struct {
	out []byte
	err error // the first one
}

func (e *encoder) text(number protowire.Number, text string) {
	e.out = protowire.AppendTag(e.out, number, protowire.BytesType)
	e.out = protowire.AppendString(e.out, text)
}

func (e *encoder) varint(number protowire.Number, value uint64) {
	e.out = protowire.AppendTag(e.out, number, protowire.VarintType)
	e.out = protowire.AppendVarint(e.out, value)
}

// begin starts an inner message. Its length comes first and is not known yet, so one byte is kept for it.
func (e *encoder) begin(number protowire.Number) (start int) {
	e.out = protowire.AppendTag(e.out, number, protowire.BytesType)
	e.out = append(e.out, 0)
	return len(e.out)
}

// end writes the length of an inner message, and moves the message up if the length needs more than a byte.
func (e *encoder) end(start int) {
	length := uint64(len(e.out) - start)
	if extra := protowire.SizeVarint(length) - 1; extra > 0 {
		e.out = append(e.out, make([]byte, extra)...)
		copy(e.out[start+extra:], e.out[start:])
	}
	protowire.AppendVarint(e.out[:start-1], length)
}

// fieldsOf appends the fields of a generated message.
func (e *encoder) fieldsOf(message proto.Message) {
	if e.err != nil {
		return
	}
	out, err := proto.MarshalOptions{Deterministic: true}.MarshalAppend(e.out, message)
	if err != nil {
		e.err = malformed("a name or a message is not UTF-8")
		return
	}
	e.out = out
}
