package preview

import (
	"bytes"
	"errors"
	"strings"

	"go.yaml.in/yaml/v2"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// YAML prints a stream with the library that Kubernetes prints with, since its bytes are the point: where it folds
// a long line, which strings it quotes, and how it sorts keys.
func YAML(limits *limit.Limits, objects []document.Value) (string, error) {
	out := &boundedBuffer{room: limits.ReplyBytes()}
	for _, object := range objects {
		out.text.WriteString("---\n")
		encoder := yaml.NewEncoder(out)
		err := errors.Join(encoder.Encode(document.ToAny(normalizeNumbers(object))), encoder.Close())
		if out.full {
			return "", limits.ReplyTooLarge()
		}
		if err != nil {
			return "", err
		}
	}
	return out.text.String(), nil
}

// normalizeNumbers makes an integer of each whole number, as a trip through protobuf and JSON does.
func normalizeNumbers(v document.Value) document.Value {
	const beyondInt64 = 1 << 63
	switch v.Kind() {
	case document.Object:
		return v.EditMembers(func(_ string, member document.Value) document.Value { return normalizeNumbers(member) })
	case document.Array:
		return v.EditItems(func(_ int, item document.Value) document.Value { return normalizeNumbers(item) })
	case document.Float:
		if f := v.Float(); -beyondInt64 < f && f < beyondInt64 && f == float64(int64(f)) {
			return document.NewInt(int64(f))
		}
	}
	return v
}

type boundedBuffer struct {
	text strings.Builder
	room int
	full bool
}

func (b *boundedBuffer) Write(text []byte) (int, error) {
	if b.text.Len()+len(text) > b.room {
		b.full = true
		return 0, bytes.ErrTooLarge
	}
	return b.text.Write(text)
}
