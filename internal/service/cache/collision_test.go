package cache

import (
	"hash/maphash"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

func TestAnotherTextWithTheSameSumIsNoHit(t *testing.T) {
	kept := New(1000)
	kept.store(&entry{key: key{sum: maphash.String(seed, "asked")}, text: "other", value: "other"})
	recipe := Recipe[string]{Text: "asked", Source: document.NewString("asked")}
	compile := func(_ *limit.Budget, source document.Value) (string, error) { return source.Str(), nil }
	if got, err := Get(kept, documenttest.Budget(), recipe, compile); got != "asked" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
