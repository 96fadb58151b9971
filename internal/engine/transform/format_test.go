package transform_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/engine/transform"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// FuzzFormat holds that a format of strings and integers gives what fmt gives, wherever fmt has no complaint.
func FuzzFormat(f *testing.F) {
	for _, format := range []string{"%s:%d", "%[2]x %[1]q", "%-8.2s|%+05d", "%v%%!%v", "%s", "%s%s%s", "%d%d", "%T%p", "%*d", "%[3]s", "%s%", "%#v%#o", "% x%c"} {
		f.Add(format, "héllo", int64(-42))
	}
	f.Fuzz(func(t *testing.T, format, text string, number int64) {
		compiled, err := transform.CompileFormat(format, 2)
		if err != nil {
			return
		}
		got, err := compiled.Render(documenttest.Budget(), document.NewString(text), document.NewInt(number))
		if err != nil && fault.From(err).Code == fault.LimitExceeded {
			return
		}
		if takes := compiled.Takes(0, document.String) && compiled.Takes(1, document.Integer); takes != (err == nil) {
			t.Fatalf("%q: Takes is %t, and rendering gives %v", format, takes, err)
		}
		want := fmt.Sprintf(format, text, number)
		if !strings.Contains(want, "%!") && got.Str() != want {
			t.Fatalf("%q: got %q, %v; want %q", format, got.Str(), err, want)
		}
		if err == nil && strings.Contains(got.Str(), "%!") && !strings.Contains(format+text, "!") && number != '!' {
			t.Fatalf("%q: a complaint got through in %q", format, got.Str())
		}
	})
}

// FuzzFormatOfStrings holds that a format which only joins its strings gives what fmt gives.
func FuzzFormatOfStrings(f *testing.F) {
	for _, format := range []string{"%s%s", "a-%s-b-%s-c", "%%s%s%s", "%s%%%s", "%s%5s", "%[2]s%[1]s"} {
		f.Add(format, "%s", "héllo")
	}
	f.Fuzz(func(t *testing.T, format, first, second string) {
		compiled, err := transform.CompileFormat(format, 2)
		if err != nil {
			return
		}
		got, err := compiled.Render(documenttest.Budget(), document.NewString(first), document.NewString(second))
		if want := fmt.Sprintf(format, first, second); err == nil && got.Str() != want {
			t.Fatalf("%q: got %q, want %q", format, got.Str(), want)
		}
	})
}
