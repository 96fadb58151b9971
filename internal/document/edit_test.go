package document_test

import (
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

func TestEditsDropWhatComesBackAbsent(t *testing.T) {
	dropNull := func(v document.Value) document.Value {
		if v.IsSet() {
			return v
		}
		return document.Value{}
	}
	for before, want := range map[string]string{
		`{"a":null,"b":1}`: `{"b":1}`,
		`[null,1,null,2]`:  `[1,2]`,
		`{"a":[null]}`:     `{"a":[null]}`,
		`"text"`:           `"text"`,
	} {
		v := documenttest.Parse(t, before)
		got := v.EditMembers(func(_ string, value document.Value) document.Value { return dropNull(value) }).
			EditItems(func(_ int, item document.Value) document.Value { return dropNull(item) })
		if got.String() != want || v.String() != before || document.Identical(got, v) != (before == want) {
			t.Errorf("%s became %s and left %s, want %s", before, got, v, want)
		}
	}
}
