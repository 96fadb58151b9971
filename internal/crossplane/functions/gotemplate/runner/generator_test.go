package runner

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
)

// sampleData is what random templates run on.
const sampleData = `{
	"s": "Hello, big World", "e": "", "digits": "010", "lines": "a\nb: c\n", "version": "1.2.3-rc.1", "uni": "Größe é",
	"i": 3, "z": 0, "neg": -2, "f": 1.5, "big": 9007199254740993, "huge": 1e21, "t": true, "no": false, "nul": null,
	"l": [1, "a", null, 2.5, "a", {"a": 1}], "ss": ["b", "a", "c"], "el": [], "ll": [[1, 2], [], ["x"]],
	"lm": [{"a": "x", "b": 1}, {"a": "y"}], "em": {},
	"m": {"a": "x", "b": 2, "nul": null, "e": "", "l": [1], "m": {"a": false, "c": {"d": [true]}}}
}`

// The sorts of value that the generator tries to make.
const (
	sortAny = iota
	sortString
	sortInt
	sortBool
	sortList
	sortDict
	sortTime
	sorts
)

var leaves = [sorts][]string{
	sortAny: {
		"$.missing", "$.nul", "$.nul.x", "$.missing.x", "$.m.nul", "nil", "$.f", "$.i", "$.z", "$.neg", "$.big", "$.huge", "1.5", "1e3",
		"0x1F", "'a'", "1i", ".", ".a", ".m.a", "$v", "$v.a", "$k", "coalesce", `(semver "1.2.3").Minor`, `(semver "2.0")`,
		`(split "," "a,b")`, `(split "," "a,b")._1`, `(split "," "a")._7`, `(index "abc" 1)`, "$.s.x",
	},
	sortString: {
		"$.s", "$.e", "$.digits", "$.lines", "$.version", "$.uni", `"a"`, `"b"`, `"m"`, `"l"`, `"nul"`, `""`, `" "`, `","`, `"1.0"`, "`x\"y`",
		`"%v|%5s"`, `"%d-%q %T"`, `"(a|l+)(.)?"`, `"\\b"`, `"^|o*"`, `"["`, `"<$1|${2}>"`, `">=1.0.0-0"`, `"{\"a\":[1,null]}"`, `"string"`,
		`"2006-01-02"`, `"2031-05-06"`, `"90m"`, `"https://u:p@h:1/a/../b?c=d#e"`, `"SGk="`,
	},
	sortInt:  {"0", "1", "2", "3", "7", "-1", "(int $.i)", "(len $.l)"},
	sortBool: {"true", "false", "$.t", "$.no"},
	sortList: {"$.l", "$.ss", "$.el", "$.ll", "$.lm", "$.m.l", "list", "(until 3)", `(splitList "," "b,a,b")`},
	sortDict: {"$.m", "$.m.m", "$.em", "dict", "$d", "(index $.lm 0)", `(dict "a" 0 "m" (dict "a" 1 "c" (dict "e" nil)) "l" list)`},
	sortTime: {`(toDate "2006-01-02T15:04Z07:00" "2031-05-06T07:08Z")`},
}

// untypedParameters says what functions really want for their parameters of type any. The last sort repeats.
var untypedParameters = map[string][]int{
	"append push prepend without":                         {sortList, sortAny},
	"first last rest initial reverse uniq compact concat": {sortList},
	"sortAlpha toStrings chunk join len":                  {sortList},
	"slice":                                               {sortList, sortInt},
	"has":                                                 {sortAny, sortList},
	"add sub div mod mul max min addf subf divf mulf lt ge": {sortInt},
	"le gt ne": {sortString},
}

// unrepeatable are the functions that two runs cannot be compared on, or that are too slow to try at random.
const unrepeatable = `now ago date dateInZone date_in_zone htmlDate htmlDateInZone toDate mustToDate getHostByName keys values
	shuffle uuidv4 encryptAES bcrypt htpasswd derivePassword set merge mustMerge mergeOverwrite mustMergeOverwrite include`

// generator writes random templates, most of whose arguments have the right type.
type generator struct {
	*rand.Rand
	bySort [sorts][]string
}

func newGenerator(seed uint64, usable func(name string) bool) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	for _, name := range slices.Sorted(maps.Keys(functions())) {
		isRandom := strings.HasPrefix(name, "rand") || strings.HasPrefix(name, "gen")
		if isRandom || slices.Contains(strings.Fields(unrepeatable), name) || !usable(name) {
			continue
		}
		g.bySort[sortAny] = append(g.bySort[sortAny], name)
		if signature := reflect.TypeOf(library()[name]); signature.NumOut() > 0 && sortOf(signature.Out(0)) != sortAny {
			result := sortOf(signature.Out(0))
			g.bySort[result] = append(g.bySort[result], name)
		}
	}
	g.bySort[sortBool] = append(g.bySort[sortBool], "eq", "ne", "lt", "le", "gt", "ge", "and", "or", "not")
	return g
}

func sortOf(t reflect.Type) int {
	switch {
	case t == stringType:
		return sortString
	case t == intType:
		return sortInt
	case t.Kind() == reflect.Bool:
		return sortBool
	case t.Kind() == reflect.Slice:
		return sortList
	case t == reflect.TypeFor[dict]():
		return sortDict
	case t.String() == "time.Time":
		return sortTime
	default:
		return sortAny
	}
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) word(sort, depth int) string {
	if sort == sortAny || g.IntN(30) == 0 {
		sort = g.IntN(sorts)
	}
	if depth == 0 || g.IntN(2) == 0 {
		return g.pick(leaves[sort]...)
	}
	return "(" + g.pipeline(sort, depth-1) + ")"
}

func (g *generator) pipeline(sort, depth int) string {
	if sort == sortAny && g.IntN(4) == 0 {
		return g.special(depth)
	}
	name := g.pick(g.bySort[sort]...)
	f := functions()[name]
	count := len(f.parameters)
	if f.variadic {
		count += g.IntN(3) - g.IntN(4)/3
	}
	if g.IntN(100) == 0 {
		count++
	}
	words := []string{name}
	for i := range count {
		words = append(words, g.word(parameterSort(f, i), depth))
	}
	if count > 0 && g.IntN(3) == 0 {
		return words[count] + " | " + strings.Join(words[:count], " ")
	}
	return strings.Join(words, " ")
}

func parameterSort(f *function, i int) int {
	if i < len(f.parameters) || f.variadic {
		if sort := sortOf(f.parameters[min(i, len(f.parameters)-1)]); sort != sortAny {
			return sort
		}
	}
	plain := strings.ToLower(strings.TrimPrefix(f.name, "must"))
	for names, wanted := range untypedParameters {
		if slices.Contains(strings.Fields(strings.ToLower(names)), plain) {
			return wanted[min(i, len(wanted)-1)]
		}
	}
	return sortAny
}

// special writes the calls that take some care. What goes into a dict is a copy, since text/template dies of a cycle.
func (g *generator) special(depth int) string {
	key := func() string { return g.pick(`"a"`, `"m"`, `"c"`, `"l"`, `"nul"`, `"x"`, "0") }
	anything := g.word(sortAny, depth)
	someDict := g.word(sortDict, depth)
	return g.pick(
		anything,
		fmt.Sprintf("index %s %s", someDict, key()),
		fmt.Sprintf("index %s %s %s", anything, key(), key()),
		fmt.Sprintf("index %s %s", g.word(sortList, depth), g.word(sortInt, 0)),
		fmt.Sprintf("dig %s %s %s %s", key(), key(), anything, someDict),
		fmt.Sprintf("set %s %s (deepCopy %s)", someDict, key(), anything),
		fmt.Sprintf("%s %s (deepCopy %s)", g.pick("merge", "mergeOverwrite", "mustMerge"), someDict, g.word(sortDict, depth)),
		fmt.Sprintf("%s (dict `k` %s) (dict `k` (deepCopy %s))", g.pick("merge", "mergeOverwrite"), anything, g.word(sortAny, depth)),
		fmt.Sprintf("%s %s %s", g.pick("eq", "lt", "and", "or", "default"), anything, g.word(sortAny, depth)),
		fmt.Sprintf("keys %s | sortAlpha", someDict),
		fmt.Sprintf("(%s).%s", anything, g.pick("a", "m.a", "Year", "Major", "String", "wall")),
		fmt.Sprintf("%s.%s", leaves[sortTime][0], g.pick("AddDate 0 1 2", "Add 5000000000", `Format "15:04"`, "Month", "Date", "Unix")),
		fmt.Sprintf("dateInZone %s %s %s", `"Jan 2 15:04"`, g.pick("0", "$.i", leaves[sortTime][0]), g.pick(`"UTC"`, `"Asia/Tokyo"`, `"Mars"`)),
		fmt.Sprintf("include %s %s", g.pick(`"show"`, `"show"`, `"none"`), anything),
	)
}

func (g *generator) statements(depth int, inLoop bool) string {
	var text strings.Builder
	for range 1 + g.IntN(2) {
		text.WriteString(g.statement(depth, inLoop))
	}
	return text.String()
}

func (g *generator) statement(depth int, inLoop bool) string {
	value := g.pipeline(sortAny, g.IntN(3))
	if depth == 0 || g.IntN(2) == 0 {
		if inLoop && g.IntN(6) == 0 {
			return g.pick("{{ break }}", "{{ continue }}")
		}
		form := g.pick("{{ %s }};", "{{ %s }};", " {{- %s -}} ;", "{{ $v := %s }}", "{{ $v = %s }}", `{{ template "show" %s }}`)
		return fmt.Sprintf(form, value)
	}
	otherwise := g.pick("", "{{ else }}"+g.statements(depth-1, inLoop), "{{ else }}-")
	if g.IntN(2) == 0 {
		return fmt.Sprintf("{{ %s %s }}%s%s{{ end }}", g.pick("if", "with", "with $v :="), value, g.statements(depth-1, inLoop), otherwise)
	}
	subject := g.word([]int{sortList, sortList, sortDict, sortDict, sortInt, sortAny}[g.IntN(6)], 1)
	variables := g.pick("", "$v :=", "$k, $v :=", "$k, $v =", "$v =")
	return fmt.Sprintf("{{ range %s %s }}%s%s{{ end }}", variables, subject, g.statements(depth-1, true), otherwise)
}

func (g *generator) template() string {
	const prelude = `{{ define "show" }}<{{ . }}>{{ end }}{{ $k := 1 }}{{ $v := $.m }}{{ $d := dict "b" 1 }}`
	return prelude + g.statements(2, false) + g.pick("{{ $v }}", "{{ $d }}{{ $.m }}")
}
