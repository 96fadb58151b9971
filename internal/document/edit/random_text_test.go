package edit_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// region is the lines of an entry of a block collection, from the comments above it to those below it.
type region struct{ start, end int }

// author writes random YAML in all the layouts that it knows, and notes where each entry stands.
type author struct {
	*rand.Rand
	strings.Builder
	lineBreak   string
	usesAnchors bool
	names       int
	anchors     []string // complete ones
	mapAnchors  []string
	regions     map[string]region // by pointer
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (a *author) oneIn(n int) bool { return a.IntN(n) == 0 }

func (a *author) write(text string) { a.WriteString(strings.ReplaceAll(text, "\n", a.lineBreak)) }

func (a *author) name(prefix string) string {
	a.names++
	return fmt.Sprint(prefix, a.names)
}

func (a *author) endLine() {
	a.write(pick(a.Rand, "", "", "", " ", a.name(" # c"), a.name("   #c")) + "\n")
}

func (a *author) collection(path document.Path, indent, depth int, isList, inline bool) {
	for i := range 1 + a.IntN(3) {
		pad := strings.Repeat(" ", indent)
		start := a.Len()
		if i > 0 || !inline {
			a.write(pick(a.Rand, "", "", "", "\n", pad+a.name("# c")+"\n", a.name("# c")+"\n\n") + pad)
		}
		step := document.Index(i)
		if isList {
			a.write("-")
		} else {
			step = a.key(pad, i == 0)
		}
		below := append(slices.Clone(path), step)
		if step.Key != "<<" {
			a.value(below, indent, depth, isList)
		}
		a.regions[below.Pointer()] = region{start, a.Len()}
	}
}

func (a *author) key(pad string, isFirst bool) document.Segment {
	if isFirst && len(a.mapAnchors) > 0 && a.oneIn(3) {
		a.write("<<: " + fmt.Sprintf(pick(a.Rand, "*%s", "[*%s]", "{i: 1, j: *%s}"), pick(a.Rand, a.mapAnchors...)) + "\n")
		return document.Key("<<")
	}
	name := a.name("k")
	a.write(fmt.Sprintf(pick(a.Rand, "%s:", "%s:", "%s:", "%s:", "%s :", `"%s":`, "? %s\n"+pad+":"), name))
	return document.Key(name)
}

// value writes what follows a colon or a dash, to the end of its last line.
func (a *author) value(path document.Path, indent, depth int, afterDash bool) {
	if len(a.anchors) > 0 && a.oneIn(6) {
		a.write(" *" + pick(a.Rand, a.anchors...))
		a.endLine()
		return
	}
	props := ""
	anchor := a.name("a")
	if a.usesAnchors && a.oneIn(3) {
		props = " &" + anchor
		defer func() { a.anchors = append(a.anchors, anchor) }()
	}
	if a.oneIn(8) {
		props = pick(a.Rand, props+" !t", " !t"+props)
	}
	a.write(props)
	deeper := indent + pick(a.Rand, 1, 2, 2, 4)
	pad := strings.Repeat(" ", deeper)
	switch choice := a.IntN(10); {
	case choice < 4 && depth > 0:
		isList := a.oneIn(2)
		a.nested(path, indent, deeper, depth, isList, afterDash, props == "")
		if !isList && strings.Contains(props, "&") {
			a.mapAnchors = append(a.mapAnchors, anchor)
		}
	case choice == 4:
		a.write(" " + pick(a.Rand, "|", "|-", "|+", ">", ">-"))
		a.endLine()
		a.write(pad + "one\n" + pick(a.Rand, "", pad+"# two\n", "\n"+pad+"  three\n"))
	default:
		a.write(pick(a.Rand, " ", " ", " ", "  ", "\n"+pad))
		a.inline(pad, min(depth, 2), false)
		a.endLine()
		a.write(pick(a.Rand, "", "", "", "", "", pad+a.name("# c")+"\n"))
	}
}

func (a *author) nested(path document.Path, indent, deeper, depth int, isList, afterDash, isBare bool) {
	if afterDash && isBare && !a.oneIn(4) {
		gap := pick(a.Rand, " ", " ", "   ")
		a.write(gap)
		a.collection(path, indent+1+len(gap), depth-1, isList, true)
		return
	}
	a.endLine()
	if isList && !afterDash && a.oneIn(2) {
		deeper = indent
	}
	a.collection(path, deeper, depth-1, isList, false)
}

func (a *author) inline(pad string, depth int, inFlow bool) {
	if inFlow && len(a.anchors) > 0 && a.oneIn(8) {
		a.write("*" + pick(a.Rand, a.anchors...))
		return
	}
	if inFlow && a.oneIn(10) {
		a.write("!f ")
	}
	if depth == 0 || a.oneIn(2) {
		word := a.name("v")
		a.write(pick(a.Rand, word, word, "'"+word+"'", `"`+word+` #\t"`, "0x1F", "1.50", "1.5", "0644", "1234e56", "yes", "NO", "~", "12:30", "2024-01-15", word+"\n"+pad+"more", `"`+word+"\n"+pad+`more"`))
		return
	}
	isList := a.oneIn(2)
	gap := func() string { return pick(a.Rand, "", " ", " ", "\n"+pad, a.name(" # c")+"\n"+pad) }
	a.write(map[bool]string{true: "[", false: "{"}[isList])
	for i := a.IntN(4); i > 0; i-- {
		a.write(gap())
		hasKey := !isList || a.oneIn(8)
		if hasKey {
			a.write(a.name("k") + ": ")
		}
		if !hasKey || !a.oneIn(8) {
			a.inline(pad, depth-1, true)
		}
		if i > 1 || a.oneIn(4) {
			a.write(pick(a.Rand, ",", ",", ",", " ,", "\n"+pad+","))
		}
	}
	a.write(gap() + map[bool]string{true: "]", false: "}"}[isList])
}

var awkwardStrings = []string{
	"", "w", "a b", "1.10", "on", "a: b", "x #y", "it's", `"`, "[a,b]", "-", "- x", "é🚀", "\t", "l\nm", "l\nm\n", " l\n", "l\n\n", "\n",
	"# l\n\n  m\n", "l \r\n", "---", "<<", "2024-01-15",
}

func randomValue(r *rand.Rand, depth int) document.Value {
	switch choice := r.IntN(8); {
	case choice < 2 && depth > 0:
		var members []document.Member
		for i := range r.IntN(3) {
			members = append(members, document.Field(pick(r, awkwardStrings...)+strings.Repeat("_", i), randomValue(r, depth-1)))
		}
		return document.NewObject(members...)
	case choice < 4 && depth > 0:
		var items []document.Value
		for range r.IntN(3) {
			items = append(items, randomValue(r, depth-1))
		}
		return document.NewArray(items...)
	case choice == 4:
		return pick(r, document.NewNull(), document.NewBool(false), document.NewInt(-7), document.NewFloat(2.5))
	default:
		return document.NewString(pick(r, awkwardStrings...))
	}
}

func randomPath(r *rand.Rand, v document.Value) (path document.Path) {
	for v.Len() > 0 && r.IntN(5) > 0 {
		step := document.Index(r.IntN(v.Len()))
		if v.Kind() == document.Object {
			step = document.Key(slices.Collect(v.Keys())[step.Index])
		}
		path = append(path, step)
		v = v.Child(step)
	}
	return path
}

// randomEdit sets, removes, adds or moves one value. It returns the path of what may be rewritten.
func randomEdit(r *rand.Rand, v document.Value) (edited document.Value, touched document.Path, onlyAdds bool) {
	draft := document.NewDraft(v)
	path := randomPath(r, v)
	old := v.At(path)
	switch choice := r.IntN(7); {
	case choice < 2 && len(path) > 0:
		draft.Remove(path)
		if parent := path[:len(path)-1]; v.At(parent).Len() == 1 {
			path = parent
		}
	case choice < 5 && old.Kind() == document.Object:
		draft.Set(append(slices.Clone(path), document.Key(fmt.Sprint("new", r.Int()))), randomValue(r, 2))
		onlyAdds = true
	case choice < 4 && old.Kind() == document.Array:
		draft.Insert(append(slices.Clone(path), document.Index(r.IntN(old.Len()+1))), randomValue(r, 2))
		onlyAdds = true
	case choice < 6 && len(old.Items()) > 1:
		items := slices.Clone(old.Items())
		r.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
		draft.Set(path, document.NewArray(items...))
	default:
		draft.Set(path, randomValue(r, 2))
	}
	return draft.Value(), path, onlyAdds
}

// randomMove moves or copies a value into a collection, if there is one, or does nothing.
func randomMove(r *rand.Rand, v document.Value) document.Value {
	draft := document.NewDraft(v)
	from := randomPath(r, v)
	if len(from) > 0 && r.IntN(2) == 0 {
		draft.Remove(from)
	}
	switch to := randomPath(r, draft.Value()); draft.Peek().At(to).Kind() {
	case document.Array:
		draft.Insert(append(to, document.Index(0)), v.At(from))
	case document.Object:
		draft.Set(append(to, document.Key("moved")), v.At(from))
	}
	return draft.Value()
}
