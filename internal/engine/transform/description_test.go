package transform

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/request/apispec/apispectest"
)

func TestTransformsMatchTheirDescription(t *testing.T) {
	apispectest.AssertEnum(t, slices.Collect(maps.Keys(compilers)), "Transform", "type")
	apispectest.AssertEnum(t, slices.Collect(maps.Keys(stringConversions)), "StringTransform", "convert")
	apispectest.AssertEnum(t, slices.Collect(maps.Keys(kindsByName)), "ConvertTransform", "toType")
	apispectest.AssertFields(t, "MatchTransform", reflect.TypeFor[match]())
	apispectest.AssertFields(t, "MathTransform", reflect.TypeFor[arithmetic]())
	apispectest.AssertFields(t, "StringTransform", reflect.TypeFor[stringSettings]())
	apispectest.AssertFields(t, "ConvertTransform", reflect.TypeFor[conversion]())
	apispectest.AssertFields(t, "CELTransform", reflect.TypeFor[CEL]())
}
