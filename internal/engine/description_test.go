package engine

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/request/apispec/apispectest"
)

func TestStepsMatchTheirDescription(t *testing.T) {
	apispectest.AssertEnum(t, append(slices.Collect(maps.Keys(stepKinds)), patchSetType), "Step", "type")
	apispectest.AssertEnum(t, append(slices.Collect(maps.Keys(mergesByPolicy)), "Replace"), "Policy", "toFieldPath")
	apispectest.AssertFields(t, "Step", reflect.TypeFor[copySettings](), reflect.TypeFor[combineSettings](), reflect.TypeFor[applySettings](),
		reflect.TypeFor[searchSettings](), reflect.TypeFor[setSettings](), reflect.TypeFor[assertSettings](), reflect.TypeFor[commonSettings](),
		reflect.TypeFor[removeSettings](), reflect.TypeFor[moveSettings](), reflect.TypeFor[threeWaySettings]())
}
