package edit_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	kubectlyaml "sigs.k8s.io/yaml"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

var seeds = flag.Int("seeds", 700, "how many random texts each property is tried on")

func newAuthor(seed int, usesAnchors bool) *author {
	r := rand.New(rand.NewPCG(uint64(seed), 0))
	a := &author{Rand: r, lineBreak: pick(r, "\n", "\n", "\r\n", "\r"), usesAnchors: usesAnchors, regions: map[string]region{}}
	a.write(pick(r, "", "", "\ufeff", "---\n", "# head\n"))
	a.collection(nil, pick(r, 0, 0, 0, 2), 3, a.oneIn(4), false)
	a.regions[""] = region{0, a.Len()}
	return a
}

// apply also checks that kubectl reads the new text as the result says, and that the splices make that text.
func apply(t *testing.T, file *edit.File, value document.Value, aliases edit.Aliases) *edit.Result {
	t.Helper()
	result, err := file.Apply(documenttest.Budget(), []edit.Change{{Value: value}}, aliases)
	if err != nil {
		t.Fatalf("%q\nto %s: %v", file.Text, value, err)
	}
	asJSON, err := kubectlyaml.YAMLToJSON([]byte(result.Text))
	if file.Format == document.JSON {
		asJSON, err = []byte(result.Text), nil
	}
	if err != nil || !document.Equal(documenttest.Parse(t, string(asJSON)), result.Values[0].Freeze()) {
		t.Fatalf("%q\nbecame %q,\nwhich is %s to kubectl: %v", file.Text, result.Text, asJSON, err)
	}
	if aliases == edit.KeepAliases && !document.Equal(result.Values[0].Freeze(), value.Freeze()) {
		t.Fatalf("%q\nbecame %q,\nwhich is not %s", file.Text, result.Text, value)
	}
	text := file.Text
	for _, s := range slices.Backward(result.Splices) {
		text = text[:s.Offset] + s.Text + text[s.Offset+s.Length:]
	}
	if text != result.Text {
		t.Fatalf("%q\nbecame %q,\nand its splices give %q", file.Text, result.Text, text)
	}
	return result
}

func TestOneEditMovesNoOtherByte(t *testing.T) {
	for seed := range *seeds {
		a := newAuthor(seed, false)
		before := a.String()
		file := open(t, before, document.Value{})
		value, path, onlyAdds := randomEdit(a.Rand, file.Values()[0])
		result := apply(t, file, value, edit.KeepAliases)

		node := file.Documents[0].At(path)
		if isBlock := node.Style == yaml.BlockMap || node.Style == yaml.BlockList; onlyAdds && isBlock {
			if len(result.Splices) != 1 || result.Splices[0].Length > 0 {
				t.Fatalf("seed %d: %q\nbecame %q,\nwhich is more than an insertion", seed, before, result.Text)
			}
			continue
		}
		// Inside brackets, the region is that of the entry that holds them.
		for a.regions[path.Pointer()] == (region{}) {
			path = path[:len(path)-1]
		}
		touched := a.regions[path.Pointer()]
		head := strings.TrimRight(before[:touched.start], " ")
		tail := strings.TrimLeft(before[touched.end:], " \r\n")
		if !strings.HasPrefix(result.Text, head) || !strings.HasSuffix(result.Text, tail) {
			t.Fatalf("seed %d: %q\nbecame %q,\nwhich is more than a change to %q", seed, before, result.Text, before[touched.start:touched.end])
		}
	}
}

func TestManyEditsReadBack(t *testing.T) {
	for seed := range *seeds {
		a := newAuthor(seed, seed%2 == 0)
		text := a.String()
		if a.oneIn(3) {
			text = strings.TrimSuffix(text, a.lineBreak)
		}
		file := open(t, text, document.Value{})
		reread := open(t, text, document.Value{}).Values()[0]
		if unchanged := apply(t, file, reread, edit.KeepAliases); unchanged.Text != text {
			t.Fatalf("seed %d: %q\nbecame %q with no change", seed, text, unchanged.Text)
		}
		value := file.Values()[0]
		for range 1 + a.IntN(6) {
			value, _, _ = randomEdit(a.Rand, value)
		}
		apply(t, file, value, pick(a.Rand, edit.KeepAliases, edit.FollowAliases))
	}
}

func TestJSONKeepsItsLayout(t *testing.T) {
	indented := func(v document.Value, indent string) string {
		var out bytes.Buffer
		if indent == "" || json.Indent(&out, []byte(v.String()), "", indent) != nil {
			return v.String()
		}
		return out.String()
	}
	for seed := range *seeds {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		indent := pick(r, "", "  ", "\t")
		value := document.NewObject(document.Field("a", randomValue(r, 4)), document.Field("b", randomValue(r, 4)))
		file := open(t, indented(value, indent), document.Value{})
		for range 1 + r.IntN(3) {
			value, _, _ = randomEdit(r, value)
		}
		result := apply(t, file, value, edit.KeepAliases)
		if want := indented(result.Values[0].Freeze(), indent); result.Text != want {
			t.Fatalf("seed %d: %s\nbecame %s\nand not %s", seed, file.Text, result.Text, want)
		}
	}
}

// FuzzEdit holds that an edit of any text is made, and then reads back, or is refused with a message.
func FuzzEdit(f *testing.F) {
	for seed := range 20 {
		f.Add(newAuthor(seed, true).String(), uint64(seed))
		f.Add(commentedJSON(rand.New(rand.NewPCG(uint64(seed), 0))), uint64(seed))
	}
	f.Add("[[/**/],A]", uint64(45))
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		reader := documenttest.Reader()
		reader.Limits.Items = 10_000
		reader.KeepsRepeats = true
		file, err := edit.Open(reader, text, document.Unknown, document.Value{})
		if err != nil || len(file.Documents) == 0 {
			return
		}
		r := rand.New(rand.NewPCG(seed, 0))
		nth := r.IntN(len(file.Documents))
		value, path, _ := randomEdit(r, randomMove(r, file.Documents[nth].Value))
		_, _ = file.Restyle(documenttest.Budget(), []edit.Mark{{Document: nth, Path: path, Comment: new("note")}})
		result, err := file.Apply(documenttest.Budget(), []edit.Change{{Document: nth, Value: value}}, edit.KeepAliases)
		if err != nil {
			return
		}
		reread, err := edit.Open(reader, result.Saved(), document.Unknown, document.Value{})
		if err != nil || !document.Equal(reread.Documents[nth].Value.Freeze(), value.Freeze()) {
			t.Fatalf("%q became %q, which is not %s: %v", text, result.Text, value, err)
		}
	})
}

// commentedJSON writes random JSON with comments and trailing commas between any of its tokens.
func commentedJSON(r *rand.Rand) string {
	var text strings.Builder
	comments := 0
	gap := func() {
		comments++
		comment := pick(r, "", "", "", " ", "\n  ", "\n  ", " // c%d\n  ", "\n  // c%d\n  ", " /* c%d */ ", "\n  /* c%d\n   * more */\n  ")
		text.WriteString(strings.ReplaceAll(comment, "%d", strconv.Itoa(comments)))
	}
	decoder := jsontext.NewDecoder(strings.NewReader(document.NewArray(randomValue(r, 3), randomValue(r, 3), randomValue(r, 3)).String()))
	for decoder.PeekKind() != 0 {
		inside, count := decoder.StackIndex(decoder.StackDepth())
		closes := decoder.PeekKind() == '}' || decoder.PeekKind() == ']'
		if inside == '{' && count%2 == 1 {
			text.WriteString(": ")
		} else if gap(); count > 0 && (!closes || r.IntN(3) == 0) {
			text.WriteString(",")
			gap()
		}
		token, _ := decoder.ReadToken()
		if token.Kind() == '"' {
			text.WriteString(document.NewString(token.String()).String())
		} else {
			text.WriteString(token.String())
		}
	}
	return text.String()
}

var jsonComments = regexp.MustCompile(`/[/*] c\d+`)

func TestJSONWithCommentsIsEditedLikeJSON(t *testing.T) {
	for seed := range *seeds {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		file := open(t, commentedJSON(r), document.Value{})
		value, _, onlyAdds := randomEdit(r, file.Values()[0])
		if !onlyAdds {
			value = randomMove(r, value)
		}
		result, err := file.Apply(documenttest.Budget(), []edit.Change{{Value: value}}, edit.KeepAliases)
		if err != nil || file.Format != document.JSON {
			t.Fatalf("seed %d: %s\nto %s: %v", seed, file.Text, value, err)
		}
		lost := !slices.Equal(jsonComments.FindAllString(file.Text, -1), jsonComments.FindAllString(result.Text, -1))
		if !document.Equal(open(t, result.Text, document.Value{}).Values()[0], value) || onlyAdds && lost {
			t.Fatalf("seed %d: %s\nto %s became\n%s", seed, file.Text, value, result.Text)
		}
	}
}
