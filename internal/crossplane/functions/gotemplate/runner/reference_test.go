package runner

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"text/template"

	"github.com/Masterminds/sprig/v3"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

var missingKeyOptions = []string{MissingIsNoValue: "missingkey=default", MissingIsZero: "missingkey=zero", MissingIsError: "missingkey=error"}

// runReference runs a template with text/template and sprig, on data that has been through doubles and JSON.
func runReference(t *testing.T, text string, missingKey MissingKey) (string, error) {
	t.Helper()
	var data dict
	if err := json.Unmarshal([]byte(strings.Replace(sampleData, "9007199254740993", "9007199254740992", 1)), &data); err != nil {
		t.Fatal(err)
	}
	reference := template.New(mainName).Option(missingKeyOptions[missingKey]).Funcs(sprig.FuncMap())
	reference.Funcs(template.FuncMap{"include": func(name string, dot any) (string, error) {
		var included strings.Builder
		err := reference.ExecuteTemplate(&included, name, dot)
		return included.String(), err
	}})
	if _, err := reference.Parse(text); err != nil {
		return "", err
	}
	var out strings.Builder
	err := reference.Execute(&out, data)
	return out.String(), err
}

// withSomeSecrets marks parts of the data, which must change nothing that a template prints.
func withSomeSecrets(data document.Value, seed int) document.Value {
	if seed%2 == 0 {
		return data
	}
	return data.MarkChildren(func(segment document.Segment, child document.Value) document.Value {
		if (seed/2+len(segment.Key)+segment.Index+child.Size())%3 == 0 {
			return child.AsSecret()
		}
		return withSomeSecrets(child, seed)
	})
}

// compareWithReference reports whether the template ran to its end.
func compareWithReference(t *testing.T, text string, missingKey MissingKey) bool {
	t.Helper()
	budget := documenttest.Budget()
	parsed, err := Parse(budget, text, Syntax{MissingKey: missingKey})
	var got *Output
	if err == nil {
		got, err = parsed.Run(budget, withSomeSecrets(documenttest.Parse(t, sampleData), len(text)), Options{TrackReads: true})
	}
	if err != nil && fault.From(err).Code == fault.LimitExceeded {
		return false // the reference has no limits, and might not survive it
	}
	want, wantErr := runReference(t, text, missingKey)
	switch {
	case (err == nil) != (wantErr == nil):
		t.Errorf("%s with %s\nfails with %v\nand in text/template with %v", text, missingKeyOptions[missingKey], err, wantErr)
	case err == nil && got.Text != want && !strings.Contains(want, "0xc"): // an address
		t.Errorf("%s with %s\nprints %q\nand in text/template %q", text, missingKeyOptions[missingKey], got.Text, want)
	}
	return err == nil
}

func inReference(name string) bool {
	return reflect.ValueOf(library()[name]).Pointer() != 0 || slices.Contains(strings.Fields("and or not len index call eq ne lt le gt ge"), name)
}

func TestRandomTemplatesAgreeWithTextTemplate(t *testing.T) {
	const runs = 2500
	g := newGenerator(1, inReference)
	finished := 0
	for range runs {
		if compareWithReference(t, g.template(), MissingKey(max(g.IntN(10)-7, 0))) {
			finished++
		}
	}
	if finished < runs/4 {
		t.Errorf("only %d of %d templates ran to their end, so the generator tests little", finished, runs)
	}
}

func FuzzRandomTemplates(f *testing.F) {
	f.Add(uint64(2))
	f.Fuzz(func(t *testing.T, seed uint64) {
		g := newGenerator(seed, inReference)
		for range 50 {
			compareWithReference(t, g.template(), MissingKey(g.IntN(len(missingKeyOptions))))
		}
	})
}

func TestCornersAgreeWithTextTemplate(t *testing.T) {
	for _, text := range []string{
		`{{ if false }}{{ $x := 1 }}{{ else }}{{ $x }}{{ end }}`,
		`{{ $x := 1 }}{{ and false ($x := 2) }}{{ $x }}{{ or false ($x := 3) }}{{ $x }}`,
		`{{ $x = 1 }}`,
		`{{ range $x, $x := .ss }}{{ $x }}{{ end }}`,
		`{{ range 2 }}a{{ range 0 }}{{ else }}{{ break }}{{ end }}b{{ end }}`,
		`{{ range 2 }}a{{ range 0 }}{{ else }}{{ continue }}{{ end }}b{{ end }}`,
		`{{ range $x := .el }}{{ else }}{{ $x }}{{ end }}`,
		`{{ range .i }}{{ typeOf . }}{{ end }}`,
		`{{ range .l }}{{ hasKey . "a" }}{{ end }}`,
		`{{ hasKey .missing "a" }}`,
		`{{ hasKey .nul "a" }}`,
		`{{ .nul | hasKey }}`,
		`{{ .nul | keys }}`,
		`{{ if .no }}a{{ else if .e }}b{{ else }}c{{ end }}{{ with .no }}a{{ else with .s }}{{ . }}{{ end }}`,
		`{{ block "b" .s }}{{ . }}{{ $ }}{{ end }}{{ template "b" }}`,
		`{{ define "manifests" }}only{{ end }}`,
		`{{ range $k, $v := .m }}{{ $_ := unset $.m "b" }}{{ $_ := set $.m "z" 1 }}{{ $k }}{{ end }}{{ .m }}`,
		`{{ $a := first .lm }}{{ $_ := set $a "n" 1 }}{{ .lm }}{{ $p := pick . "m" }}{{ $_ := set $p.m "n" 2 }}{{ .m.n }}`,
		`{{ $d := dict }}{{ $_ := set $d "d" $d }}{{ $_ := set $d "k" 1 }}{{ $d.d.d.k }}{{ len (merge dict $d) }}`,
		`{{ $d := merge dict .m }}{{ $_ := set $d.m "n" 1 }}{{ .m.m.n }}`,
		`{{ mergeOverwrite (dict "k" (dict "a" 1)) (dict "k" (split "," "x,y")) }}`,
		`{{ 18446744073709551615 }}`,
		`{{ round 1.25 1 0.6 }} {{ until 2.0 }}`,
		`{{ (semver "1.2.3").LessThan (semver "1.10") }} {{ (semver "1.2.3").IncMinor }}`,
		`{{ derivePassword 1 "short" "p" "u" "s" }}`,
	} {
		compareWithReference(t, text, MissingIsNoValue)
	}
}

func TestEveryFunctionOfSprigIsPriced(t *testing.T) {
	for _, name := range slices.Sorted(maps.Keys(library())) {
		isLeftOut := name == "env" || name == "expandenv"
		if _, callable := functions()[name]; callable == isLeftOut {
			t.Errorf("%s: callable is %v", name, callable)
		}
	}
}
