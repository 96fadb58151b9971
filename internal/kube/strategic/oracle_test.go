package strategic_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"pgregory.net/rapid"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/kube/strategic"
)

var podRules, _ = strategicpatch.NewPatchMetaFromStruct(corev1.Pod{})

// generator draws pods, or patches of pods, from so few names that they collide.
type generator struct {
	t       *rapid.T
	part    int // which fields of a pod to draw
	isPatch bool
}

// oneIn is false for the value that rapid draws most often and shrinks to.
func (g generator) oneIn(n int) bool {
	return rapid.Uint32().Draw(g.t, "chance")*2654435761>>8%uint32(n) == 1
}

func (g generator) word() document.Value {
	return document.NewString(rapid.SampledFrom([]string{"a", "b", "c", "d", "e"}).Draw(g.t, "word"))
}

func (g generator) port() document.Value {
	return document.NewInt(rapid.Int64Range(1, 3).Draw(g.t, "port"))
}

func (g generator) list(item func() document.Value) document.Value {
	items := make([]document.Value, rapid.IntRange(0, 4).Draw(g.t, "length"))
	for i := range items {
		items[i] = item()
	}
	return document.NewArray(items...)
}

type field struct {
	name  string
	value func() document.Value
	key   string // of a list that may get an order; "." for one of scalars
}

func (g generator) listOf(name, key string, fields ...field) field {
	item := func() document.Value {
		id := g.word
		if key == "containerPort" {
			id = g.port
		}
		if key == "." {
			return id()
		}
		if g.oneIn(60) {
			return g.object(fields...)
		}
		return g.object(fields...).With(key, id())
	}
	value := func() document.Value {
		if key == "." && !g.isPatch {
			// Where a list of scalars repeats one, the library's order depends on the capacity of its slice.
			return withoutRepeats(g.list(item))
		}
		return g.list(item)
	}
	return field{name: name, key: key, value: value}
}

func withoutRepeats(list document.Value) document.Value {
	return list.EditItems(func(i int, item document.Value) document.Value {
		if document.NewSet(list.Items()[:i]).Has(item) {
			return document.Value{}
		}
		return item
	})
}

func (g generator) objectOf(name string, fields ...field) field {
	return field{name: name, value: func() document.Value { return g.object(fields...) }}
}

func (g generator) object(fields ...field) document.Value {
	object := document.NewObject()
	for _, f := range fields {
		switch {
		case g.oneIn(4):
		case g.oneIn(25):
			object = object.With(f.name, document.NewNull())
		case g.isPatch && f.key == "." && g.oneIn(4):
			object = object.With("$deleteFromPrimitiveList/"+f.name, f.value())
		default:
			object = object.With(f.name, f.value())
		}
		if g.isPatch && f.key != "" && g.oneIn(5) {
			object = object.With("$setElementOrder/"+f.name, g.order(f, object.Get(f.name)))
		}
	}
	if g.isPatch && g.oneIn(12) {
		directive := rapid.SampledFrom([]string{"delete", "delete", "delete", "replace", "replace", "merge"}).Draw(g.t, "directive")
		object = object.With("$patch", document.NewString(directive))
	}
	if g.isPatch && g.oneIn(25) {
		retained := []document.Value{document.NewString("name"), document.NewString("containerPort")}
		for key := range object.Keys() {
			retained = append(retained, document.NewString(key))
		}
		object = object.With("$retainKeys", document.NewArray(retained...))
	}
	return object
}

// order mostly agrees with the patch's list, and names other items too.
func (g generator) order(f field, patch document.Value) document.Value {
	others := f.value().Items()
	var order []document.Value
	for _, item := range patch.Items() {
		if len(others) > 0 && g.oneIn(2) {
			order = append(order, others[0])
			others = others[1:]
		}
		if item.Get("$patch").Str() != "delete" && !g.oneIn(30) {
			order = append(order, item)
		}
	}
	return document.NewArray(append(order, others...)...)
}

func (g generator) pod() document.Value {
	text := func(name string) field { return field{name: name, value: g.word} }
	tolerations := g.listOf("tolerations", "key", text("value"))
	tolerations.key = ""
	parts := []field{
		g.objectOf("metadata", g.listOf("finalizers", "."), g.objectOf("labels", text("a"), text("b"))),
		g.objectOf("spec", tolerations, g.objectOf("securityContext", text("runAsUser"), g.objectOf("seLinuxOptions", text("role")))),
		g.objectOf("spec", g.listOf("volumes", "name", g.objectOf("emptyDir"), g.objectOf("hostPath", text("path")))),
		g.objectOf("spec", g.listOf("containers", "name", text("image"), g.listOf("env", "name", text("value")))),
		g.objectOf("spec", g.listOf("containers", "name", g.listOf("args", "."), g.listOf("ports", "containerPort", text("protocol")))),
	}
	return g.object(parts[g.part])
}

func mergeByLibrary(target, patch document.Value) (merged document.Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the library panicked: %v", cause)
		}
	}()
	result, err := strategicpatch.StrategicMergeMapPatchUsingLookupPatchMeta(
		document.ToAny(target).(map[string]any), document.ToAny(patch).(map[string]any), podRules)
	if err != nil {
		return merged, err
	}
	return document.FromAny(map[string]any(result))
}

func TestTheResultIsThatOfKubernetesLibrary(t *testing.T) {
	pairs := rapid.Custom(func(t *rapid.T) [2]document.Value {
		part := rapid.IntRange(0, 4).Draw(t, "part")
		return [2]document.Value{generator{t: t, part: part}.pod(), generator{t: t, part: part, isPatch: true}.pod()}
	})
	var merged, refused int
	documenttest.Property(t, 10000, pairs, func(t *rapid.T, pair [2]document.Value) {
		got, err := strategic.Merge(documenttest.Budget(), podRules, pair[0], pair[1])
		want, libraryErr := mergeByLibrary(pair[0], pair[1])
		switch {
		case err != nil && libraryErr != nil:
			refused++
		case err == nil && libraryErr == nil && document.Equal(got.Object, want):
			merged++
		default:
			t.Fatalf("target %s\npatch  %s\ngot    %s, %v\nwant   %s, %v", pair[0], pair[1], got.Object, err, want, libraryErr)
		}
	})
	t.Logf("%d merged and %d were refused", merged, refused)
	if merged < refused || refused == 0 {
		t.Error("too few of one kind")
	}
}
