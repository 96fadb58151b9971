package document_test

import (
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

func wideObject(width int) document.Value {
	members := make([]document.Member, width)
	for i := range members {
		members[i] = document.Field("k"+strconv.Itoa(i), document.NewInt(int64(i)))
	}
	return document.NewObject(members...)
}

func TestDraftEdits(t *testing.T) {
	const text = `{"b":[1,2,3,4],"a":{"x":1.0}}`
	original := documenttest.Parse(t, text)
	draft, item := document.NewDraft(original), func(key string, i int) document.Path { return document.Path{document.Key(key), document.Index(i)} }
	draft.Remove(item("b", 0))
	draft.Remove(item("b", 2))
	draft.Remove(document.Keys("absent", "too"))
	draft.Insert(item("b", 1), document.NewString("new"))
	draft.Set(append(item("c", 1), document.Key("d")), document.NewBool(true))
	if got, want := draft.Value().String(), `{"b":[2,"new",3],"a":{"x":1.0},"c":[null,{"d":true}]}`; got != want || original.String() != text {
		t.Errorf("got %s from %s, want %s", got, original, want)
	}
}

func TestWideObjectsSurviveRemovals(t *testing.T) {
	draft := document.NewDraft(wideObject(100))
	for i := range 98 {
		draft.Remove(document.Keys("k" + strconv.Itoa(i)))
	}
	draft.Set(document.Keys("k5"), document.NewNull())
	v := draft.Value().With("", document.NewInt(0))
	if want := `{"k98":98,"k99":99,"k5":null,"":0}`; v.String() != want || v.Len() != 4 || v.Get("k7").Exists() {
		t.Errorf("got %s with %d members, want %s", v, v.Len(), want)
	}
}

type edit struct {
	path     document.Path
	value    document.Value
	snapshot bool
}

func TestEditsKeepExtentsTrueAndSnapshotsUnchanged(t *testing.T) {
	segments := rapid.OneOf(rapid.Map(documenttest.Keys(), document.Key), rapid.Map(rapid.IntRange(0, 2), document.Index))
	values := rapid.OneOf(documenttest.Values(2), rapid.Just(document.Value{}))
	edits := rapid.Custom(func(t *rapid.T) edit {
		return edit{rapid.SliceOfN(segments, 1, 3).Draw(t, "path"), values.Draw(t, "value"), rapid.Bool().Draw(t, "snapshot")}
	})
	documenttest.Property(t, 200, rapid.SliceOfN(edits, 5, 30), func(t *rapid.T, edits []edit) {
		draft := document.NewDraft(document.NewObject())
		var snapshots []document.Value
		var texts []string
		for _, e := range edits {
			draft.Set(e.path, e.value)
			now, measured := draft.Peek(), rebuild(draft.Peek())
			if now.Size() != measured.Size() || now.Count() != measured.Count() || now.Depth() < measured.Depth() {
				t.Fatalf("%s has size %d and count %d, not %d and %d", now, measured.Size(), measured.Count(), now.Size(), now.Count())
			}
			if e.value.Exists() && !document.Equal(now.At(e.path), e.value) {
				t.Fatalf("%s is not at %s in %s", e.value, e.path, now)
			}
			if part := now.At(e.path[:1]); e.snapshot {
				part.Seal()
				snapshots, texts = append(snapshots, part), append(texts, part.String())
			}
		}
		if !slices.EqualFunc(snapshots, texts, func(v document.Value, text string) bool { return v.String() == text }) {
			t.Errorf("%q became %s", texts, snapshots)
		}
	})
}

func TestEqualAndSetCompareByMeaning(t *testing.T) {
	for _, c := range []struct {
		a, b  string
		equal bool
	}{
		{`80`, `8.0e1`, true}, {`0`, `-0.0`, true}, {`{"a":1,"b":[2.0]}`, `{"b":[2],"a":1}`, true}, {`"\u0061"`, `"a"`, true},
		{`9007199254740993`, `9007199254740992`, false}, {`1e400`, `1e401`, false}, {`1`, `"1"`, false}, {`[1,2]`, `[2,1]`, false},
		{`{"a":null}`, `{"b":null}`, false}, {`[]`, `{}`, false}, {`""`, `null`, false},
	} {
		a, b := documenttest.Parse(t, c.a), documenttest.Parse(t, c.b)
		if document.Equal(a, b) != c.equal || document.NewSet([]document.Value{a}).Has(b) != c.equal {
			t.Errorf("%s and %s: want equal to be %t", a, b, c.equal)
		}
	}
}

func TestTheWayBackFromAnyRestoresOrderAndSpelling(t *testing.T) {
	original := documenttest.Parse(t, `{"z":1.50,"big":123456789012345678901234567890,"l":[{"v":1e0,"name":"a"},{"name":"b","v":2.0}]}`)
	data := document.ToAny(original).(map[string]any)
	slices.Reverse(data["l"].([]any))
	data["b"], data["a"] = nil, true
	got, err := document.FromAny(data, original)
	want := `{"z":1.50,"big":123456789012345678901234567890,"l":[{"name":"b","v":2.0},{"v":1e0,"name":"a"}],"a":true,"b":null}`
	if err != nil || got.String() != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}
