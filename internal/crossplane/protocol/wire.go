package protocol

import (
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

// cutField returns the first field of a message, and what follows it.
func cutField(message []byte) (f field, rest []byte, err error) {
	var size int
	f.number, f.wireType, size = protowire.ConsumeTag(message)
	if size < 0 {
		return f, nil, errNotProtobuf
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
		return f, nil, errNotProtobuf
	}
	return f, rest[size:], nil
}

// holds reports whether f is the string or message of a number.
func (f field) holds(number protowire.Number) bool {
	return f.number == number && f.wireType == protowire.BytesType
}

// eachOf visits the items of a repeated field of messages.
func eachOf(message []byte, number protowire.Number, visit func(item []byte) error) error {
	for len(message) > 0 {
		f, rest, err := cutField(message)
		if err != nil {
			return err
		}
		if f.holds(number) {
			if err := visit(f.payload); err != nil {
				return err
			}
		}
		message = rest
	}
	return nil
}

// readEntry returns the key and the value of a map's entry.
func readEntry(entry []byte) (key, value []byte, err error) {
	for len(entry) > 0 {
		var f field
		f, entry, err = cutField(entry)
		switch {
		case err != nil:
			return nil, nil, err
		case f.holds(entryKey):
			key = f.payload
		case f.holds(entryValue):
			value = f.payload
		}
	}
	return key, value, nil
}

// parts holds the messages that split took out of another, by field number. One that was not there is nil.
type parts [requestSchemas + 1][]byte

// split takes some inner messages out of a message, still encoded, and decodes all its other fields into others.
func (d *decoder) split(message []byte, others proto.Message, numbers ...protowire.Number) (parts, error) {
	var taken parts
	var left []byte
	count := 0
	for len(message) > 0 {
		f, rest, err := cutField(message)
		switch {
		case err != nil:
			return taken, err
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
	if err := d.budget.Charge(limit.DecodedMessage, count); err != nil {
		return taken, err
	}
	if len(left) > 0 && proto.Unmarshal(left, others) != nil {
		return taken, errNotProtobuf
	}
	return taken, nil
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
