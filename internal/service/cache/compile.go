package cache

import (
	"cmp"
	"hash/maphash"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Compiler gets a frozen copy of the source, so no entry can hold a part of a request, or a value that a read would
// write to. It charges the budget for any other memory that it keeps.
type Compiler[T any] = func(budget *limit.Budget, frozen document.Value) (T, error)

// Recipe says what an entry is made from.
type Recipe[T any] struct {
	// Kind names the type of entry in Stats.
	Kind string
	// Text tells the source from any other, and Variant is whatever else the result depends on.
	Text, Variant string
	// Pointer is where a source that is too large is said to be.
	Pointer string
	// Source is what is compiled. Read may stand in its place, and is called once the entry turns out to be missing.
	Source document.Value
	Read   func() (document.Value, error)
	// KeepsText is for a source whose values may come to stand in a file. Text must then be its edit.Fingerprint.
	KeepsText bool
	// Bytes is for a result that knows its own size, and keeps nothing else. It may be nil.
	Bytes func(T) int
}

// freeze also says how much memory the copy takes.
func (r Recipe[T]) freeze(budget *limit.Budget, source document.Value) (frozen document.Value, bytes int, err error) {
	if !r.KeepsText {
		return source.Freeze(), source.FrozenBytes(), nil
	}
	frozen, err = edit.Freeze(budget, source)
	return frozen, edit.FrozenBytes(source), fault.Under(r.Pointer, err)
}

var seed = maphash.MakeSeed()

// Get returns what compile made of the recipe before, or else calls it. Errors are not kept. The budget pays the same either
// way, so that a request's answer does not depend on what is cached.
func Get[T any](c *Cache, budget *limit.Budget, recipe Recipe[T], compile Compiler[T]) (T, error) {
	k := key{kind: recipe.Kind, variant: recipe.Variant, sum: maphash.String(seed, recipe.Text)}
	if found := c.lookUp(k); found != nil && found.text == recipe.Text && budget.Pay(found.receipt) {
		return found.value.(T), nil
	}
	return build(c, k, budget, recipe, compile)
}

func build[T any](c *Cache, k key, budget *limit.Budget, recipe Recipe[T], compile Compiler[T]) (value T, err error) {
	source := recipe.Source
	if recipe.Read != nil {
		if source, err = recipe.Read(); err != nil {
			return value, err
		}
	}
	if err := cmp.Or(budget.CheckItems(source.Count()), budget.Charge(limit.FrozenValue, source.Count()),
		budget.Reserve(source.Count()*limit.BytesPerFrozenValue)); err != nil {
		return value, fault.Under(recipe.Pointer, err)
	}
	var bytes int
	receipt, err := budget.Measure(func() (err error) {
		if source, bytes, err = recipe.freeze(budget, source); err == nil {
			value, err = compile(budget, source)
		}
		return err
	})
	if err != nil {
		return value, err
	}
	bytes += receipt.Bytes()
	if recipe.Bytes != nil {
		bytes = recipe.Bytes(value)
	}
	c.store(&entry{key: k, text: strings.Clone(recipe.Text), value: value, bytes: bytes + len(recipe.Text), receipt: receipt})
	return value, nil
}
