package search_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"pgregory.net/rapid"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/engine/search"
)

// changes runs a query given as YAML, and describes each hit as "path" or "path=new value".
func changes(t documenttest.T, query string, root document.Value) (found []string, err error) {
	t.Helper()
	given := documenttest.Parse(t, query)
	setting := func(name string) search.Setting { return search.Setting{Name: name, Text: given.Get(name).Text()} }
	budget := documenttest.Budget()
	q, err := search.Compile(budget, search.Settings{
		ByPath: setting("path"), ByValue: setting("value"), ByValueRegex: setting("regex"), PutValue: setting("put"), Match: setting("match"),
	})
	if err != nil {
		return nil, err
	}
	err = q.Hits(budget, search.Node{Value: root}, func(hit search.Hit) error {
		c := q.Change(hit, search.Typing{}, root)
		found = append(found, c.Path.String())
		if c.After.Exists() {
			found[len(found)-1] += "=" + c.After.String()
		}
		return nil
	})
	return found, err
}

const sample = `
metadata: {labels: {app.io/name: shop}}
ports: [{port: 80}, {port: "80"}]
grid: [[a, b], [c]]
image: registry/nginx:1.2
a.b: {c: 1}
owner: null`

func TestChanges(t *testing.T) {
	for query, want := range map[string]string{
		`{value: 80}`:                  `ports[0].port ports[1].port`,
		`{value: 80, put: "007"}`:      `ports[0].port=7 ports[1].port="007"`,
		`{value: port}`:                ``,
		`{path: "*.port"}`:             `ports[0].port ports[1].port`,
		`{path: "*[1].port"}`:          `ports[1].port`,
		`{path: "ports[*].port"}`:      `ports[0].port ports[1].port`,
		`{path: "ports.*"}`:            ``,
		`{path: "ports.port"}`:         ``,
		`{path: "**.**.c"}`:            `[a.b].c`,
		`{path: "grid[0]"}`:            `grid[0][0] grid[0][1]`,
		`{path: "grid[*][1]"}`:         `grid[0][1]`,
		`{path: "**.app.io/name"}`:     `metadata.labels[app.io/name]`,
		`{path: image, value: shop}`:   ``,
		`{regex: nginx, put: httpd}`:   ``,
		`{regex: "a|sho"}`:             `grid[0][0]`,
		`{value: shop, put: "${1}"}`:   `metadata.labels[app.io/name]="${1}"`,
		`{path: owner.name, put: "3"}`: `owner.name=3`,
		`{path: ports, put: none}`:     `ports="none"`,
		`{path: a.b.d, put: ".inf"}`:   `[a.b].d=".inf"`,
		`{path: "ports[2].x", put: x}`: ``,

		`{path: image, value: shop, match: any}`:               `metadata.labels[app.io/name] image`,
		`{path: missing, put: x, match: any}`:                  ``,
		`{regex: "(.*)/(.*):.*", put: "$1 ${2}${${1}} ${x}"}`:  `image="$1 nginx${registry} ${x}"`,
		`{path: metadata.annotations.example.org/a, put: "x"}`: `metadata.annotations[example.org/a]="x"`,
	} {
		// A search skips JSON by its text, which may hide a word behind an escape.
		asJSON := documenttest.Parse(t, sample).String()
		for _, text := range []string{sample, asJSON, strings.ReplaceAll(asJSON, "p", `\u0070`)} {
			got, err := changes(t, query, documenttest.Parse(t, text))
			if err != nil || strings.Join(got, " ") != want {
				t.Errorf("%s in %s: got %q, %v; want %q", query, text, got, err, want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for query, want := range map[string]string{
		`{value: a, regex: a}`:         "/regex: regex cannot be used together with value",
		`{regex: "a)(b"}`:              "/regex: invalid regexp",
		`{regex: "(a)", put: "${0}"}`:  "/put: ${0} names no group",
		`{regex: "(a)", put: "${2}"}`:  "/put: ${2} names no group",
		`{value: a, match: some}`:      "/match: match must be all or any",
		`{path: image.tag, put: x}`:    "cannot write image.tag: image is a string",
		`{path: ports.0.port, put: x}`: "ports is an array; name its items with [0] or [*]",

		`{path: image, regex: "(a)", put: "${1}", match: any}`: "cannot write image: the field matches by its path alone",
		`{path: ` + strings.Repeat("a.", 500) + `a}`:           "--max-nesting",
	} {
		if _, err := changes(t, query, documenttest.Parse(t, sample)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v, want %q", query, err, want)
		}
	}
}

func TestGroupsCannotBuildAHugeValue(t *testing.T) {
	query := `{regex: "(.*)", put: "` + strings.Repeat("${1}", 5000) + `"}`
	_, err := changes(t, query, document.NewString(strings.Repeat("x", 10_000)))
	if err == nil || !strings.Contains(err.Error(), "--max-document-bytes") {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestPathsMatchAsGlobsDo(t *testing.T) {
	cases := rapid.Custom(func(t *rapid.T) [2][]string {
		return [2][]string{
			append(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "*", "**"}), 0, 5).Draw(t, "pattern"), "z"),
			append(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b"}), 0, 5).Draw(t, "path"), "z"),
		}
	})
	documenttest.Property(t, 2000, cases, func(t *rapid.T, c [2][]string) {
		pattern, keys := c[0], c[1]
		root := document.NewObject().WithAt(document.Keys(keys...), document.NewInt(1))
		got, err := changes(t, `{path: "`+strings.Join(pattern, ".")+`"}`, root)
		glob := slices.CompactFunc(slices.Clone(pattern), func(a, b string) bool { return a == "**" && b == "**" })
		if want := doublestar.MatchUnvalidated(strings.Join(glob, "/"), strings.Join(keys, "/")); err != nil || (len(got) == 1) != want {
			t.Errorf("%v on %v: got %v, %v; want a match: %t", pattern, keys, got, err, want)
		}
	})
}
