package cache_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/cache"
)

func TestWhatIsBuiltAgain(t *testing.T) {
	long := strings.Repeat("x", 5000)
	for name, c := range map[string]struct{ asked, built string }{
		"a repeat is not":                   {"a a a", "a"},
		"the least recently used goes":      {"a b a c a b", "a b c b"},
		"an entry past the bound is passed": {"a huge huge a", "a huge huge"},
		"a failure is not kept":             {"bad bad", "bad bad"},
		"all of a long text counts":         {long + "a " + long + "b", long + "a " + long + "b"},
	} {
		t.Run(name, func(t *testing.T) {
			kept, built := cache.New(25), []string{}
			for text := range strings.FieldsSeq(c.asked) {
				got, err := cache.Get(kept, "word", "", text, func() (string, int, error) {
					built = append(built, text)
					return text, map[bool]int{true: 26, false: 10}[text == "huge"], map[string]error{"bad": errors.ErrUnsupported}[text]
				})
				if got != text || (err != nil) != (text == "bad") {
					t.Errorf("%s gave %s, %v", text, got, err)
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
	kept := cache.New(100)
	for _, variant := range []string{"/spec", "/functionConfig/spec"} {
		if got, _ := cache.Get(kept, "spec", variant, "[]", func() (string, int, error) { return variant, 1, nil }); got != variant {
			t.Errorf("%s got the entry of %s", variant, got)
		}
	}
}
