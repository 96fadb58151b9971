package compare_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

func portKeys(list document.Path) []string {
	if list.String() == "ports" {
		return []string{"port", "protocol"}
	}
	return nil
}

func describe(d *compare.Delta) string {
	var lines []string
	for c := range d.Changes() {
		line := string(c.Op) + " " + c.Field
		for _, v := range []document.Value{c.Before, c.After} {
			if v.Exists() {
				line += " " + strings.ReplaceAll(v.Redacted().String(), `"`, "")
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestChanges(t *testing.T) {
	for _, c := range []struct{ name, before, after, want string }{
		{"key order and spelling", `{"a": 1.0, "b": 2}`, `{b: 2, a: 1}`, ``},
		{"additions come last", `{a: 1, b: 2, m: {x.v: 1}}`, `{c: 4, a: 3, m: {x.v: null}}`,
			`replace a 1 3; remove b 2; replace m[x.v] 1 null; add c 4`},
		{"another kind", `{a: []}`, `{a: {}}`, `replace a [] {}`},
		{"by name", `l: [{name: a, v: 1}, {name: b, v: 1}, {name: c}]`, `l: [{name: z}, {name: a, v: 1}, {name: b, v: 2}]`,
			`replace l.[name=b].v 1 2; remove l.[name=c] {name:c}; add l.[name=z] {name:z}`},
		{"one move", `l: [{name: a, v: 1}, {name: b}, {name: c}]`, `l: [{name: b}, {name: c}, {name: a, v: 2}]`,
			`move l.[name=a]; replace l.[name=a].v 1 2`},
		{"a repeated name", `l: [{name: a, v: 1}]`, `l: [{name: a, v: 0}, {name: a, v: 1}]`, `add l[0] {name:a,v:0}`},
		{"a repeated new name", `l: []`, `l: [{name: a}, {name: a}]`, `add l[0] {name:a}; add l[1] {name:a}`},
		{"a name that no selector spells", `l: [{name: "a]", v: 1}]`, `l: [{name: "a]", v: 2}]`, `replace l[0].v 1 2`},
		{"names as they are spelt", `l: [{name: 1.10}, {name: NO}, {name: !Ref a}]`, `l: [{name: 1.10, v: 1}, {name: NO, v: 2}, {name: !Ref a, v: 3}]`,
			`add l.[name=1.10].v 1; add l.[name=NO].v 2; add l.[name=!Ref a].v 3`},
		{"the schema's keys before names", `ports: [{name: a, port: 80}]`, `ports: [{name: b, port: 80}]`,
			`replace ports.[port=80].name a b`},
		{"no key alone tells them apart",
			`ports: [{port: 53, protocol: TCP}, {port: 53, protocol: UDP}, {port: 80, protocol: TCP}]`,
			`ports: [{port: 53, protocol: UDP, v: 1}, {port: 80, protocol: TCP}]`,
			`remove ports[0] {port:53,protocol:TCP}; add ports[1].v 1`},
		{"scalars", `[a, b, c, d]`, `[z, a, x, c]`, `replace [1] b x; remove [3] d; add [0] z`},
		{"an edited item beside a new one", `[{host: a, tls: true, port: 1}]`, `[{host: z, tls: true, port: 9}, {host: a, tls: true, port: 2}]`,
			`replace [0].port 1 2; add [0] {host:z,tls:true,port:9}`},
		{"equal items in another key order", `[{a: 1, b: 1}, {a: 2, b: 1}, q]`, `[q, {b: 1, a: 1}, {b: 1, a: 2}]`, `remove [2] q; add [0] q`},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := describe(compare.Values(documenttest.Parse(t, c.before), documenttest.Parse(t, c.after), portKeys)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestAPathGivesNoSecretAway(t *testing.T) {
	before := documenttest.Parse(t, `{l: [{name: a, v: 1}], o: {}}`)
	after := documenttest.Parse(t, `{l: [{name: a, v: 2}], o: {key: 1}}`)
	hide := func(v document.Value, path ...document.Segment) document.Value {
		return v.WithAt(path, v.At(path).AsSecret())
	}
	before = hide(before, document.Key("l"), document.Index(0), document.Key("name"))
	after = hide(after, document.Key("o"))
	if got, want := describe(compare.Values(before, after, nil)), "replace l[0].v 1 2; replace o {} (secret)"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func jsonPatch(d *compare.Delta, tests bool) document.Value {
	w := document.NewWriter(nil, 1<<26)
	d.WriteJSONPatch(w, tests)
	return document.FromWriter(w)
}

func TestAJSONPatchTestsWhatItTouches(t *testing.T) {
	before := documenttest.Parse(t, `{l: [{name: a, v: 1}, {name: b}, {name: c}, {name: d}], a/b: 1}`)
	after := documenttest.Parse(t, `{l: [{name: d}, {name: a, v: 2}, {name: b}, {name: e}]}`)
	documenttest.AssertEqual(t, jsonPatch(compare.Values(before, after, nil), true), `
- {op: test, path: /l/2, value: {name: c}}
- {op: remove, path: /l/2}
- {op: test, path: /l/2/name, value: d}
- {op: move, from: /l/2, path: /l/0}
- {op: add, path: /l/3, value: {name: e}}
- {op: test, path: /l/1/name, value: a}
- {op: test, path: /l/1/v, value: 1}
- {op: replace, path: /l/1/v, value: 2}
- {op: test, path: /a~1b, value: 1}
- {op: remove, path: /a~1b}`)
}

func TestMergePatch(t *testing.T) {
	for _, c := range []struct{ before, after, want, refusal string }{
		{`{a: 1, b: {c: 1, d: 1}, l: [1]}`, `{b: {c: 2, d: 1}, l: [1, {v: null}]}`, `{a: null, b: {c: 2}, l: [1, {v: null}]}`, ""},
		{`{a: null}`, `{a: null}`, `{}`, ""},
		{`[1]`, `[1]`, `[1]`, ""},
		{`{a: 1}`, `{a: null}`, "", "cannot set a to null"},
		{`{}`, `{a: {b: {c: null}}}`, "", "cannot set a.b.c to null"},
	} {
		got, err := compare.Values(documenttest.Parse(t, c.before), documenttest.Parse(t, c.after), nil).MergePatch()
		if c.refusal == "" && err == nil {
			documenttest.AssertEqual(t, got, c.want)
		} else if c.refusal == "" || err == nil || !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s to %s: got %s, %v", c.before, c.after, got, err)
		}
	}
}

func listOf(length int, item func(i int) string) document.Value {
	items := make([]string, length)
	for i := range items {
		items[i] = item(i)
	}
	return document.FromJSON("[" + strings.Join(items, ",") + "]")
}

func TestLongListsGetNoMoreChangesThanWereMade(t *testing.T) {
	const length, every = 20_000, 50
	for name, item := range map[string]func(int) string{
		"distinct": func(i int) string { return fmt.Sprint(i) },
		"repeated": func(i int) string { return fmt.Sprint(i * i % 101) },
		"named":    func(i int) string { return fmt.Sprintf(`{"name":"%d"}`, i) },
	} {
		before := listOf(length, item)
		after := listOf(length-length/every, func(i int) string { return item(i + i/(every-1)) })
		if got := len(slices.Collect(compare.Values(before, after, nil).Changes())); got != length/every {
			t.Errorf("%s: got %d changes, want %d", name, got, length/every)
		}
	}
}

func TestWorkThatWouldTakeTooLongIsRefused(t *testing.T) {
	budget := documenttest.Budget()
	budget.Duration = time.Millisecond
	before := listOf(10_000, func(i int) string { return fmt.Sprint(i) })
	_, err := compare.Options{Budget: budget}.Compare(before, document.NewArray())
	if err == nil || fault.From(err).Code != fault.LimitExceeded {
		t.Errorf("got %v", err)
	}
}
