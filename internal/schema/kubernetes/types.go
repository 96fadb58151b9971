package kubernetes

import (
	"cmp"
	"encoding/base64"
	"math"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/builtin"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
)

// Any field may be null, which leaves it unset.
var null = shape.KindsOfTypes("null")

func ofTypes(names ...string) *shape.Part {
	return &shape.Part{Kinds: shape.KindsOfTypes(names...) | null}
}

var (
	anything    = &shape.Part{Kinds: document.AnyKind}
	int32Part   = ofTypes("integer")
	bytesPart   = ofTypes("string")
	timePart    = ofTypes("string")
	quantity    = ofTypes("string", "number")
	intOrString = ofTypes("string", "integer")
)

// leaves are the Go types that JSON does not see the inside of.
var leaves = map[string]*shape.Part{
	"string":  ofTypes("string"),
	"bool":    ofTypes("boolean"),
	"int32":   int32Part,
	"int64":   ofTypes("integer"),
	"[]uint8": bytesPart,

	"apimachinery/pkg/api/resource.Quantity":   quantity,
	"apimachinery/pkg/util/intstr.IntOrString": intOrString,
	"apimachinery/pkg/apis/meta/v1.Time":       timePart,
	"apimachinery/pkg/apis/meta/v1.MicroTime":  timePart,
	"apimachinery/pkg/apis/meta/v1.FieldsV1":   anything,
	"apimachinery/pkg/runtime.RawExtension":    anything,
}

type scalarRule struct {
	message string
	allows  func(document.Value) bool
}

var scalarRules = map[*shape.Part]scalarRule{
	int32Part:   {"must fit in 32 bits", fitsInt32},
	intOrString: {"must fit in 32 bits", fitsInt32},
	bytesPart:   {"must be base64", isBase64},
	timePart:    {"must be a time such as 2026-01-31T12:00:00Z", isTime},
	quantity:    {"must be a quantity such as 500m or 2Gi", isQuantity},
}

func fitsInt32(v document.Value) bool {
	return v.Float() >= math.MinInt32 && v.Float() <= math.MaxInt32
}

func isBase64(v document.Value) bool {
	_, err := base64.StdEncoding.DecodeString(v.Str())
	return err == nil
}

func isTime(v document.Value) bool {
	_, err := time.Parse(time.RFC3339, v.Str())
	return err == nil
}

// The library's parser would spell out the exponent.
var quantityForm = regexp.MustCompile(`^[+-]?\d*\.?\d*([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$`)

func isQuantity(v document.Value) bool {
	const longest = 1000
	text := strings.TrimSpace(v.Text())
	return v.IsNumber() || text != "" && len(text) <= longest && quantityForm.MatchString(text)
}

// structs holds the part of each Go struct that has been asked for.
var structs = struct {
	sync.Mutex
	parts map[string]*shape.Part
}{parts: map[string]*shape.Part{}}

func rootOf(apiVersion, kind string) *shape.Part {
	name, found := builtin.StructOf(apiVersion, kind)
	if !found {
		return nil
	}
	structs.Lock()
	defer structs.Unlock()
	return partOf(name)
}

var anyResource = sync.OnceValue(func() *shape.Part {
	fields := rootOf("v1", "Pod").Properties
	part := ofTypes("object")
	part.Properties = map[string]*shape.Part{"apiVersion": fields["apiVersion"], "kind": fields["kind"], "metadata": fields["metadata"]}
	return part
})

// partOf needs the lock on structs.
func partOf(goType string) *shape.Part {
	goType = strings.TrimPrefix(goType, "*")
	if known := cmp.Or(leaves[goType], structs.parts[goType]); known != nil {
		return known
	}
	if item, isList := strings.CutPrefix(goType, "[]"); isList {
		list := ofTypes("array")
		list.Items = partOf(item)
		return list
	}
	fields, isStruct := builtin.Fields(goType)
	if !isStruct {
		return anything
	}
	part := ofTypes("object")
	part.Closed = true
	part.Properties = make(map[string]*shape.Part, len(fields))
	structs.parts[goType] = part
	for _, field := range fields {
		part.Properties[field.Name] = fieldPart(field)
	}
	return part
}

func fieldPart(field builtin.Field) *shape.Part {
	if field.Values != "" {
		part := ofTypes("object")
		part.Additional = partOf(field.Values)
		return part
	}
	part := partOf(field.Type)
	if part.Items != nil && field.MergeKey != "" { // the part of a list is not shared
		part.ListKeys = []string{field.MergeKey}
	}
	return part
}
