package lint_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Every path in these Compositions is declared to its end, so a slip in any key of it is certain to be wrong.
func TestEveryMisspeltPathIsFound(t *testing.T) {
	const slipsPerKey = 3
	s := newService()
	random := rand.New(rand.NewPCG(1, 2))
	for _, file := range []string{"testdata/database.yaml", "testdata/network.yaml"} {
		request := documenttest.ParseFile(t, file)[0]
		if findings := findingsOf(t, s, request); len(findings) > 0 {
			t.Fatalf("%s does not lint clean: %v", file, findings)
		}
		places := fieldPathsIn(request.Get("composition"), document.Keys("composition"))
		if len(places) < 20 {
			t.Fatalf("%s has only %d paths", file, len(places))
		}
		for _, place := range places {
			path := request.At(place).Str()
			for n := range slipsPerKey * len(strings.Split(path, ".")) {
				wrong := misspell(random, path, n/slipsPerKey)
				findings := findingsOf(t, s, request.WithAt(place, document.NewString(wrong)))
				if !slices.ContainsFunc(findings, func(f fault.Diagnostic) bool { return f.Pointer == place.Pointer() && leadsToSpelling(f, path, wrong) }) {
					t.Errorf("%s as %s at %s gives %v", path, wrong, place.Pointer(), findings)
				}
			}
		}
	}
}

// leadsToSpelling reports whether a finding leads to the right spelling. A slip in `status` itself makes a write to the XR an ignored one.
func leadsToSpelling(f fault.Diagnostic, right, wrong string) bool {
	return f.Code == fault.UnknownPath && strings.HasSuffix(f.Message, "did you mean "+right+"?") ||
		f.Code == fault.IgnoredWrite && !strings.HasPrefix(wrong, "status.")
}

func fieldPathsIn(v document.Value, at document.Path) (places []document.Path) {
	for i, item := range v.Items() {
		places = append(places, fieldPathsIn(item, append(slices.Clip(at), document.Index(i)))...)
	}
	for key, value := range v.Without("policy").Members() {
		below := append(slices.Clip(at), document.Key(key))
		if key == "fromFieldPath" || key == "toFieldPath" || key == "fieldPath" {
			places = append(places, below)
		}
		places = append(places, fieldPathsIn(value, below)...)
	}
	return places
}

// misspell drops, doubles, swaps, recases or changes a letter in the nth key of a path.
func misspell(random *rand.Rand, path string, nth int) string {
	keys := strings.Split(path, ".")
	key, _, _ := strings.Cut(keys[nth], "[")
	slip := key
	for slip == key {
		i := random.IntN(len(key) - 1)
		head, a, b, tail := key[:i], key[i:i+1], key[i+1:i+2], key[i+2:]
		slip = head + []string{b, a + a + b, b + a, strings.ToUpper(a) + b, a + "q"}[random.IntN(5)] + tail
	}
	keys[nth] = slip + keys[nth][len(key):]
	return strings.Join(keys, ".")
}
