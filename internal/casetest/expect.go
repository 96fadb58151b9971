package casetest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

// Expectation is what a case says of a result. Embed it in the case's struct.
type Expectation struct {
	// Expect gives the exact value at each pointer, as LookUp follows it.
	Expect map[string]document.Value
	// Absent lists pointers that must lead nowhere.
	Absent []string
	// Contains and Lacks list texts that the printed result must and must not hold.
	Contains, Lacks []string
}

// Check fails the test for each expectation that a result, with the text that it was read from, does not meet.
func (e Expectation) Check(t documenttest.T, result document.Value, text string) {
	t.Helper()
	for pointer, want := range e.Expect {
		if got := LookUp(t, result, pointer); !document.Equal(got, want) {
			t.Errorf("%s:\ngot  %s\nwant %s", pointer, got, want)
		}
	}
	for _, pointer := range e.Absent {
		if got := LookUp(t, result, pointer); got.Exists() {
			t.Errorf("%s: got %s, want nothing", pointer, got)
		}
	}
	for _, part := range e.Contains {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in %.2000s", part, text)
		}
	}
	for _, part := range e.Lacks {
		if strings.Contains(text, part) {
			t.Errorf("%q is in %.2000s", part, text)
		}
	}
}

// LookUp follows a JSON Pointer. On a list, a token such as name=x picks the first item whose name is x.
func LookUp(t documenttest.T, v document.Value, pointer string) document.Value {
	t.Helper()
	tokens, ok := document.SplitPointer(pointer)
	if !ok {
		t.Fatalf("%q is not a JSON Pointer", pointer)
	}
	for _, token := range tokens {
		if v.Kind() == document.Array {
			v = v.Item(indexOf(v, token))
		} else {
			v = v.Get(token)
		}
	}
	return v
}

// indexOf is -1 if the token picks no item.
func indexOf(list document.Value, token string) int {
	if index, err := strconv.Atoi(token); err == nil {
		return index
	}
	key, wanted, picks := strings.Cut(token, "=")
	return slices.IndexFunc(list.Items(), func(item document.Value) bool { return picks && item.Get(key).Str() == wanted })
}
