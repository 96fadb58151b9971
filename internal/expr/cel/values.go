package cel

import (
	"encoding/base64"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	kubecel "k8s.io/apiserver/pkg/cel"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/expr/cel/metered"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// documentView is a CEL list or map that reads from a document, and so needs no converting back.
type documentView interface {
	document() document.Value
}

type documentList struct {
	traits.Lister
	source document.Value
}

func (l documentList) document() document.Value { return l.source }

func (l documentList) Weight(int) int { return weightOf(l.source) }

func weightOf(v document.Value) int { return v.Count() + v.Size()/limit.CELBytesPerUnit }

func (l documentList) IsZeroValue() bool { return l.source.Len() == 0 }

// adapter converts the items of a documentList as they are read.
type adapter struct{}

func (adapter) NativeToValue(native any) ref.Val {
	if v, ok := native.(document.Value); ok {
		return toCEL(v)
	}
	return types.DefaultTypeAdapter.NativeToValue(native)
}

func toCEL(v document.Value) ref.Val {
	switch v.Kind() {
	case document.Bool:
		return types.Bool(v.IsTrue())
	case document.Integer:
		return types.Int(v.Int())
	case document.Float:
		return numberToCEL(v)
	case document.String:
		return types.String(v.Str())
	case document.Array:
		return documentList{Lister: types.NewDynamicList(adapter{}, v.Items()), source: v}
	case document.Object:
		return documentMap{source: v}
	default:
		return types.NullValue
	}
}

// numberToCEL refuses to round an integer that is too large for CEL.
func numberToCEL(v document.Value) ref.Val {
	const digitsThatAlwaysFit = 18
	if len(v.Text()) <= digitsThatAlwaysFit || strings.ContainsAny(v.Text(), ".eE") {
		return types.Double(v.Float())
	}
	if u, err := strconv.ParseUint(v.Text(), 10, 64); err == nil {
		return types.Uint(u)
	}
	return types.NewErr("an integer does not fit in 64 bits")
}

func fromCEL(v ref.Val) (document.Value, error) {
	switch v := v.(type) {
	case documentView:
		v.document().Seal()
		return v.document(), nil
	case types.Null:
		return document.NewNull(), nil
	case types.Bool:
		return document.NewBool(bool(v)), nil
	case types.Int:
		return document.NewInt(int64(v)), nil
	case types.Uint:
		return yaml.PlainScalar(strconv.FormatUint(uint64(v), 10)), nil
	case types.Double:
		if math.IsInf(float64(v), 0) || math.IsNaN(float64(v)) {
			return document.Value{}, fault.Failed("the result is not a finite number")
		}
		return document.NewFloat(float64(v)), nil
	case types.Bytes:
		return document.NewString(base64.StdEncoding.EncodeToString(v)), nil
	case types.String, types.Timestamp, types.Duration:
		return document.NewString(metered.Text(v.ConvertToType(types.StringType))), nil
	case kubecel.Quantity, *kubecel.Quantity, kubecel.URL, kubecel.IP, kubecel.CIDR, kubecel.Semver:
		return document.NewString(v.(fmt.Stringer).String()), nil
	case *types.Optional:
		if !v.HasValue() {
			return document.NewNull(), nil
		}
		return fromCEL(v.GetValue())
	case traits.Mapper:
		return objectFromCEL(v)
	case traits.Lister:
		return arrayFromCEL(v)
	case *types.Err:
		return document.Value{}, fault.Failed("the CEL expression failed").WithDetail(v.Error())
	default:
		return document.Value{}, fault.Failed("a document cannot hold a CEL %s", v.Type().TypeName())
	}
}

func arrayFromCEL(list traits.Lister) (v document.Value, err error) {
	items := make([]document.Value, metered.Length(list))
	for i := range items {
		if items[i], err = fromCEL(list.Get(types.Int(i))); err != nil {
			return v, err
		}
	}
	return document.NewArray(items...), nil
}

func objectFromCEL(m traits.Mapper) (document.Value, error) {
	var members []document.Member
	for it := m.Iterator(); it.HasNext() == types.True; {
		key := it.Next()
		if key.Type() != types.StringType {
			return document.Value{}, fault.Failed("the keys of an object must be strings, not %s", key.Type().TypeName())
		}
		value, err := fromCEL(m.Get(key))
		if err != nil {
			return document.Value{}, err
		}
		members = append(members, document.Field(metered.Text(key), value))
	}
	return document.NewObject(members...), nil
}
