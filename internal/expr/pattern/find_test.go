package pattern_test

import (
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
)

func TestFindAllAgreesWithTheLibraryOnShortAndLongTexts(t *testing.T) {
	expressions := []string{``, `^a`, `(?m)^.`, `\b`, `a*`, `a*b|a`, `(a)|(é)`, `\Bb`, `$`, `(?i)A(?P<x>B)?`, `\Qa b`, `(?U)a+`}
	for _, expression := range expressions {
		compiled, err := pattern.Compile(documenttest.Budget(), expression)
		if err != nil {
			t.Fatal(err)
		}
		for _, repeats := range []int{0, 1, 200} {
			for _, most := range []int{-1, 0, 300} {
				text := strings.Repeat("aab é\na b\xffba ", repeats)
				got, err := compiled.FindAll(documenttest.Budget(), text, most)
				want := regexp.MustCompile(expression).FindAllStringSubmatchIndex(text, most)
				if err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("%q, %d repeats, at most %d: got %d matches and %v, want %d", expression, repeats, most, len(got), err, len(want))
				}
			}
		}
	}
}

func liveBytes() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestBytesIsNearWhatAPatternKeeps(t *testing.T) {
	const copies = 100
	expressions := []string{
		`^[\p{L}\p{Z}\p{N}_.:/=+\-@]{1,256}$`, `^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$`, `^a$`, `(?i)^\pL\pN\PL$`,
		`^(ab|cd|e[fg])+` + strings.Repeat(`[ab]x?`, 100) + `$`,
	}
	for _, expression := range expressions {
		kept := make([]*pattern.Pattern, copies)
		before := liveBytes()
		for i := range kept {
			compiled, err := pattern.Compile(documenttest.Budget(), expression)
			if err != nil {
				t.Fatal(err)
			}
			kept[i] = compiled
		}
		measured := (liveBytes() - before) / copies
		if claimed := kept[0].Bytes(); claimed < measured*3/4 || claimed > 4*measured {
			t.Errorf("%.40s keeps %d bytes, and claims %d", expression, measured, claimed)
		}
		runtime.KeepAlive(kept)
	}
}
