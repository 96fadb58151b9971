package engine

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
	"github.com/patchbay-dev/patchbay/internal/request/apispec/apispectest"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
)

func TestStepsMatchTheirDescription(t *testing.T) {
	apispectest.AssertEnum(t, append(slices.Collect(maps.Keys(stepKinds)), patchSetType), "Step", "type")
	apispectest.AssertEnum(t, append(slices.Collect(maps.Keys(mergesByPolicy)), "Replace"), "Policy", "toFieldPath")
	apispectest.AssertFields(t, "Step", reflect.TypeFor[copySettings](), reflect.TypeFor[combineSettings](), reflect.TypeFor[applySettings](),
		reflect.TypeFor[searchSettings](), reflect.TypeFor[setSettings](), reflect.TypeFor[assertSettings](), reflect.TypeFor[commonSettings](),
		reflect.TypeFor[removeSettings](), reflect.TypeFor[moveSettings](), reflect.TypeFor[threeWaySettings]())
}

// Crossplane's own steps also take, and ignore, each other's fields.
func TestEachTypedStepHasTheFieldsThatItsTypeTakes(t *testing.T) {
	schemas := apispec.Description().Dig("components", "schemas")
	var described []string
	for _, variant := range schemas.Dig("TypedStep", "oneOf").Items() {
		for _, name := range variant.Dig("properties", "type", "enum").Items() {
			described = append(described, name.Str())
			isCrossplanes := strings.Contains(name.Str(), "Composite") || strings.Contains(name.Str(), "Environment") || name.Str() == patchSetType
			for field := range schemas.Dig("Step", "properties").Keys() {
				step := document.NewObject(document.TextField(field, "a")).With("type", name)
				_, err := Compile(documenttest.Budget(), document.NewArray(step), "")
				takes := err == nil || !slices.ContainsFunc(fault.From(err).Faults, func(f fault.Fault) bool { return strings.Contains(f.Message, "has no meaning") })
				isIgnored := isCrossplanes && bind.HasField[crossplaneSettings](field)
				if listed := variant.Dig("properties", field).Exists(); listed && !takes || !listed && takes && !isIgnored {
					t.Errorf("%s takes %s: %t, but the description says otherwise", name, field, takes)
				}
			}
		}
	}
	apispectest.AssertEnum(t, described, "Step", "type")
}
