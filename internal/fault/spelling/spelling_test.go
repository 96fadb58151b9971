package spelling_test

import (
	"slices"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
)

func TestClosest(t *testing.T) {
	known := []string{"fromFieldPath", "toFieldPath", "transforms", "type", "JSONPatch"}
	for wrong, want := range map[string]string{
		"toFeildPath": "toFieldPath", "from_field_path": "fromFieldPath", "transform": "transforms", "tpye": "type",
		"JsonPatch": "JSONPatch", "fmt": "", "policy": "", "": "",
	} {
		if got, _ := spelling.Closest(wrong, slices.Values(known)); got != want {
			t.Errorf("%q: got %q, want %q", wrong, got, want)
		}
	}
}
