package edit_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
)

// twin is a document that gets each step twice: as the engine makes it, and as go-yaml saw it.
type twin struct {
	*rand.Rand
	draft document.Draft
	seen  *seen
	steps []string
}

func (w *twin) get(path document.Path) (document.Value, *seen) {
	return w.draft.Value().At(path), w.seen.at(path)
}

func (w *twin) remove(path document.Path) {
	w.steps = append(w.steps, "remove "+path.Pointer())
	w.draft.Remove(path)
	w.seen = w.seen.with(path, nil, false)
}

// put adds a value to a random collection, or has it replace another.
func (w *twin) put(v document.Value, s *seen, mayReplace bool) {
	path := randomPath(w.Rand, w.draft.Value())
	for !mayReplace && !w.draft.Peek().At(path).IsContainer() {
		path = path[:len(path)-1]
	}
	old := w.draft.Peek().At(path)
	inserts := old.IsContainer() && (!mayReplace || len(path) == 0 || w.IntN(3) > 0)
	switch {
	case inserts && old.Kind() == document.Array:
		path = append(path, document.Index(w.IntN(old.Len()+1)))
		w.draft.Insert(path, v)
	case inserts:
		path = append(path, document.Key(fmt.Sprint("new", len(w.steps))))
		fallthrough
	default:
		w.draft.Set(path, v)
	}
	w.steps = append(w.steps, fmt.Sprintf("put %s at %s", v, path.Pointer()))
	w.seen = w.seen.with(path, s, inserts)
}

func (w *twin) rename(path document.Path) {
	key := fmt.Sprint("renamed", len(w.steps))
	w.steps = append(w.steps, "rename "+path.Pointer())
	w.draft.Rename(path, key)
	renamed := append(slices.Clone(path[:len(path)-1]), document.Key(key))
	w.seen = w.seen.with(renamed, w.seen.at(path), false).with(path, nil, false)
}

func (w *twin) step(source *twin) {
	path := randomPath(w.Rand, w.draft.Value())
	v, s := w.get(path)
	switch choice := w.IntN(7); {
	case choice == 0 && len(path) > 0:
		w.remove(path)
	case choice <= 2 && len(path) > 0:
		w.remove(path)
		w.put(v, s, true)
	case choice == 3 && len(path) > 0 && !path[len(path)-1].IsIndex():
		w.rename(path)
	case choice == 4:
		w.put(document.NewString(pick(w.Rand, awkwardStrings...)), &seen{isComputed: true}, true)
	case choice == 5:
		v, s = source.get(randomPath(w.Rand, source.draft.Value()))
		fallthrough
	default:
		w.put(v, s, true)
	}
}

func newTwin(t *testing.T, r *rand.Rand, text string, v document.Value) *twin {
	t.Helper()
	s, err := judge(text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return &twin{Rand: r, draft: document.NewDraft(v), seen: s}
}

// checkKeepsText holds that after random steps each scalar that no step computed has its tag and text, wherever it went.
func checkKeepsText(t *testing.T, seed int) {
	t.Helper()
	a := newAuthor(seed, seed%4 != 0)
	file := open(t, a.String(), document.Value{})
	target := newTwin(t, a.Rand, file.Text, file.Values()[0])

	sourceText := newAuthor(^seed, true).String()
	sourceValue := documenttest.Parse(t, sourceText)
	if a.oneIn(2) {
		sourceValue, _ = edit.Freeze(documenttest.Budget(), sourceValue) // as a spec is
	}
	source := newTwin(t, a.Rand, sourceText, sourceValue)

	for range 1 + a.IntN(4) {
		target.step(source)
	}
	story := fmt.Sprintf("seed %d:\n%s\nwith the source\n%s\nand the steps %q", seed, file.Text, sourceText, target.steps)
	result, err := file.Apply(documenttest.Budget(), []edit.Change{{Value: target.draft.Value()}}, edit.KeepAliases)
	if err != nil {
		t.Fatalf("%s\nfailed: %v", story, err)
	}
	printed, err := edit.Print(documenttest.Budget(), target.draft.Value())
	if err != nil {
		t.Fatalf("%s\ncannot be printed: %v", story, err)
	}
	for _, text := range []string{result.Text, printed} {
		got, err := judge(text)
		if err != nil {
			t.Fatalf("%s\nbecame\n%s\nand %v", story, text, err)
		}
		if difference := target.seen.difference(got); difference != "" {
			t.Fatalf("%s\nbecame\n%s\nand at %s", story, text, difference)
		}
	}
}

func TestValuesKeepTheirText(t *testing.T) {
	for seed := range *seeds {
		checkKeepsText(t, seed)
	}
}

func FuzzValuesKeepTheirText(f *testing.F) {
	f.Add(0)
	f.Fuzz(checkKeepsText)
}

var comments = regexp.MustCompile(`# ?c\d+`)

func TestAMovedValueKeepsTheCommentsInsideIt(t *testing.T) {
	for seed := range *seeds {
		a := newAuthor(seed, false)
		file := open(t, a.String(), document.Value{})
		w := newTwin(t, a.Rand, file.Text, file.Values()[0])
		path := randomPath(a.Rand, file.Values()[0])
		if len(path) == 0 {
			continue
		}
		v, s := w.get(path)
		w.remove(path)
		w.put(v, s, false)
		result := apply(t, file, w.draft.Value(), edit.KeepAliases)

		node := file.Documents[0].At(path)
		kept := comments.FindAllString(result.Text, -1)
		for _, comment := range comments.FindAllString(file.Text[node.Entry:node.End], -1) {
			if !slices.Contains(kept, comment) && !strings.Contains(file.Text[node.Entry:node.End], "? ") {
				t.Fatalf("seed %d:\n%s\nafter %q is\n%s\nwhich lacks %s", seed, file.Text, w.steps, result.Text, comment)
			}
		}
	}
}
