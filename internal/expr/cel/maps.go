package cel

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/cel/metered"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// CEL's own maps iterate in Go's random order. These two iterate the same way on every run: an object of
// a document in its own order, and a map literal by key.

type documentMap struct {
	source document.Value
}

func (m documentMap) document() document.Value { return m.source }

func (m documentMap) Weight(int) int { return weightOf(m.source) }

func (m documentMap) Type() ref.Type    { return types.MapType }
func (m documentMap) Value() any        { return m.source }
func (m documentMap) Size() ref.Val     { return types.Int(m.source.Len()) }
func (m documentMap) IsZeroValue() bool { return m.source.Len() == 0 }

func (m documentMap) Find(key ref.Val) (ref.Val, bool) {
	name, isString := key.(types.String)
	if found := m.source.Get(string(name)); isString && found.Exists() {
		return toCEL(found), true
	}
	return nil, false
}

func (m documentMap) Get(key ref.Val) ref.Val {
	if value, found := m.Find(key); found {
		return value
	}
	return types.NewErr("no such key: %v", key)
}

func (m documentMap) Contains(key ref.Val) ref.Val {
	_, found := m.Find(key)
	return types.Bool(found)
}

func (m documentMap) Iterator() traits.Iterator {
	return types.NewStringList(adapter{}, slices.Collect(m.source.Keys())).Iterator()
}

func (m documentMap) Equal(other ref.Val) ref.Val {
	that, isMap := other.(traits.Mapper)
	if !isMap || that.Size() != m.Size() {
		return types.False
	}
	for key, value := range m.source.Members() {
		if theirs, found := that.Find(types.String(key)); !found || types.Equal(toCEL(value), theirs) != types.True {
			return types.False
		}
	}
	return types.True
}

func (m documentMap) ConvertToType(to ref.Type) ref.Val {
	switch to {
	case types.MapType:
		return m
	case types.TypeType:
		return types.MapType
	default:
		return types.NewErr("a map cannot be converted to %s", to.TypeName())
	}
}

func (documentMap) ConvertToNative(reflect.Type) (any, error) { return nil, errors.ErrUnsupported }

func sortMapLiterals(node interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	if literal, ok := node.(interpreter.InterpretableConstructor); ok && literal.Type() == types.MapType {
		return sortedLiteral{node}, nil
	}
	return node, nil
}

type sortedLiteral struct {
	interpreter.InterpretableV2
}

func (l sortedLiteral) Eval(vars interpreter.Activation) ref.Val {
	return l.Exec(interpreter.AsFrame(vars))
}

func (l sortedLiteral) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	result := l.InterpretableV2.Exec(frame)
	if m, ok := result.(traits.Mapper); ok {
		return sortedMap{m}
	}
	return result
}

type sortedMap struct {
	traits.Mapper
}

func (m sortedMap) IsZeroValue() bool { return m.Size() == types.IntZero }

func (m sortedMap) Weight(most int) int {
	keys, _ := m.Size().(types.Int)
	return int(keys)*limit.CELUnitsPerLiteralKey + metered.WeighItems(m.Mapper, most)
}

func (m sortedMap) Iterator() traits.Iterator {
	var keys []ref.Val
	for it := m.Mapper.Iterator(); it.HasNext() == types.True; {
		keys = append(keys, it.Next())
	}
	slices.SortFunc(keys, func(a, b ref.Val) int {
		return cmp.Or(cmp.Compare(a.Type().TypeName(), b.Type().TypeName()), cmp.Compare(keyText(a), keyText(b)))
	})
	return types.NewRefValList(adapter{}, keys).Iterator()
}

func keyText(key ref.Val) string {
	switch key := key.(type) {
	case types.String:
		return string(key)
	case types.Int, types.Uint, types.Bool, types.Double:
		return fmt.Sprint(key)
	default:
		return ""
	}
}
