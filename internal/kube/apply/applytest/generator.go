package applytest

import (
	"math/rand/v2"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// generator draws values that mostly fit a schema, from so few scalars that they often collide.
type generator struct {
	*rand.Rand
}

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g generator) word() string { return pick(g, "a", "b", "c", "d") }

// someMembers keeps count members of an object, chosen at random.
func (g generator) someMembers(object document.Value, count int) document.Value {
	keys := slices.Collect(object.Keys())
	g.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	return object.Without(keys[min(count, len(keys)):]...)
}

func (g generator) resource(s Subject, spec document.Value) document.Value {
	return document.NewObject(
		document.Field("apiVersion", document.NewString(pick(g, s.APIVersions...))),
		document.Field("kind", document.NewString(s.Kind)),
		document.Field("metadata", g.metadata().With("name", document.NewString(s.Name)).With("namespace", document.NewString("default"))),
		document.Field("spec", g.object(spec)),
	)
}

func (g generator) metadata() document.Value {
	metadata := document.NewObject()
	if g.oneIn(4) {
		metadata = metadata.With("labels", g.entries(func() document.Value { return document.NewString(g.word()) }))
	}
	if g.oneIn(6) {
		finalizer := func() document.Value { return document.NewString("example.org/" + g.word()) }
		metadata = metadata.With("finalizers", g.items(finalizer, identity))
	}
	return metadata
}

func (g generator) valueOrNull(schema document.Value) document.Value {
	if (schema.Get("nullable").IsTrue() && g.oneIn(3)) || g.oneIn(50) {
		return document.NewNull()
	}
	return g.value(schema)
}

func (g generator) value(schema document.Value) document.Value {
	switch schema.Get("type").Str() {
	case "object":
		return g.object(schema)
	case "array":
		return g.array(schema)
	case "string":
		return document.NewString(g.word())
	case "integer":
		return document.NewInt(1 + g.Int64N(3))
	case "boolean":
		return document.NewBool(g.oneIn(2))
	default:
		return pick(g, document.NewInt(1), document.NewString("1"), document.NewString("a"))
	}
}

func (g generator) object(schema document.Value) document.Value {
	object := document.NewObject()
	switch additional := schema.Get("additionalProperties"); {
	case additional.Exists():
		object = g.entries(func() document.Value { return g.valueOrNull(additional) })
	case schema.Get("x-kubernetes-preserve-unknown-fields").IsTrue():
		object = g.entries(func() document.Value { return g.anything(2) })
	}
	if schema.Get("x-kubernetes-embedded-resource").IsTrue() {
		object = object.With("apiVersion", document.NewString("v1")).With("kind", document.NewString("Pod")).With("metadata", g.metadata())
	}
	required := document.NewSet(schema.Get("required").Items())
	for key, property := range schema.Get("properties").Members() {
		if required.Has(document.NewString(key)) || g.oneIn(2) {
			object = object.With(key, g.valueOrNull(property))
		}
	}
	return object
}

func (g generator) array(schema document.Value) document.Value {
	id := identity
	if keys := schema.Get("x-kubernetes-list-map-keys").Items(); len(keys) > 0 {
		id = func(item document.Value) string { return item.Get(keys[len(keys)-1].Str()).String() }
	}
	return g.items(func() document.Value { return g.value(schema.Get("items")) }, id)
}

func identity(v document.Value) string { return v.String() }

// items now and then repeats an identity, which an apply must refuse. It repeats no string: Widget's zones
// could hold that in v2, and Kubernetes could then no longer convert the object to v1.
func (g generator) items(draw func() document.Value, id func(document.Value) string) document.Value {
	var items []document.Value
	for range g.IntN(5) {
		item := draw()
		repeated := slices.ContainsFunc(items, func(other document.Value) bool { return id(other) == id(item) })
		mayRepeat := item.Kind() != document.String
		if !repeated || (mayRepeat && g.oneIn(20)) {
			items = append(items, item)
		}
	}
	return document.NewArray(items...)
}

func (g generator) entries(draw func() document.Value) document.Value {
	object := document.NewObject()
	for range g.IntN(4) {
		object = object.With(g.word(), draw())
	}
	return object
}

func (g generator) anything(depth int) document.Value {
	switch choice := g.IntN(4); {
	case depth > 0 && choice < 2:
		return g.entries(func() document.Value { return g.anything(depth - 1) })
	case depth > 0 && choice == 2:
		return g.items(func() document.Value { return g.anything(0) }, identity)
	default:
		return g.valueOrNull(document.Value{})
	}
}
