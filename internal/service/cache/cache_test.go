package cache_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/service/cache"
)

func wordRecipe(word string) cache.Recipe[string] {
	return cache.Recipe[string]{Kind: "word", Text: word, Source: document.NewString(word)}
}

// noting compiles a word to itself, and notes that it did.
func noting(built *[]string) cache.Compiler[string] {
	return func(budget *limit.Budget, source document.Value) (string, error) {
		word := source.Str()
		*built = append(*built, word)
		if word == "bad" {
			return word, errors.ErrUnsupported
		}
		return word, budget.Keep(1000)
	}
}

func TestWhatIsBuiltAgain(t *testing.T) {
	long := strings.Repeat("x", 5000)
	for name, c := range map[string]struct{ asked, built string }{
		"a repeat is not":                    {"a a a", "a"},
		"the least recently used goes":       {"a a b b a c a b", "a b c b"},
		"what comes once pushes nothing out": {"a a b c d e a", "a b c d e"},
		"what comes back is kept":            {"a b a c d a", "a b a c d"},
		"an entry past the bound is passed":  {"a huge huge a", "a huge huge"},
		"a failure is not kept":              {"bad bad", "bad bad"},
		"all of a long text counts":          {long + "a " + long + "b", long + "a " + long + "b"},
	} {
		t.Run(name, func(t *testing.T) {
			kept := cache.New(25)
			var built []string
			for word := range strings.FieldsSeq(c.asked) {
				recipe := wordRecipe(word)
				recipe.Bytes = func(word string) int {
					if word == "huge" {
						return 26
					}
					return 10 - len(word) // the cache adds the text
				}
				got, err := cache.Get(kept, documenttest.Budget(), recipe, noting(&built))
				if got != word || (err != nil) != (word == "bad") {
					t.Errorf("%s gave %s, %v", word, got, err)
				}
			}
			stats := kept.Stats()["word"]
			if strings.Join(built, " ") != c.built || stats.Misses != len(built) || stats.Bytes > 25 {
				t.Errorf("built %q with %+v, want %q", built, stats, c.built)
			}
		})
	}
}

func TestVariantsAreKeptApart(t *testing.T) {
	kept := cache.New(100_000)
	var built []string
	for _, variant := range []string{"/spec", "/functionConfig/spec"} {
		recipe := wordRecipe("a")
		recipe.Variant = variant
		if _, err := cache.Get(kept, documenttest.Budget(), recipe, noting(&built)); err != nil {
			t.Fatal(err)
		}
	}
	if bytes := kept.Stats()["word"].Bytes; len(built) != 2 || bytes < 2000 {
		t.Errorf("built %q in %d bytes, want two entries that each count what they kept", built, bytes)
	}
}

func TestARequestPaysTheSameWhateverIsCached(t *testing.T) {
	kept := cache.New(10_000)
	for _, state := range []string{"cold", "warm"} {
		budget := documenttest.Budget()
		budget.DocumentBytes = 2500 / 4 // room to keep two words
		var built []string
		for i, word := range []string{"a", "b", "a"} {
			if _, err := cache.Get(kept, budget, wordRecipe(word), noting(&built)); (err != nil) != (i == 2) {
				t.Errorf("%s: word %d gave %v", state, i, err)
			}
		}
	}
}
