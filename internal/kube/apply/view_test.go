package apply

import (
	"testing"

	"pgregory.net/rapid"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

func TestViewsCompareAsTheLibrarysOwnValuesDo(t *testing.T) {
	documenttest.Property(t, 500, documenttest.Objects(3), func(t *rapid.T, object document.Value) {
		for _, left := range object.Members() {
			for _, right := range object.Members() {
				want := value.Equals(value.NewValueInterface(document.ToAny(left)), value.NewValueInterface(document.ToAny(right)))
				if got := value.Equals(viewOf(left), viewOf(right.Freeze())); got != want {
					t.Errorf("%s and %s: equal is %t, want %t", left, right, got, want)
				}
			}
		}
	})
}
