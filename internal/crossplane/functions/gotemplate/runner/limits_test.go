package runner

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

func runWith(t *testing.T, budget *limit.Budget, text, data string, options Options) (*Output, error) {
	t.Helper()
	parsed, err := Parse(budget, text, Syntax{})
	if err != nil {
		return nil, err
	}
	return parsed.Run(budget, documenttest.Parse(t, data), options)
}

func mustRun(t *testing.T, text, data string, options Options) *Output {
	t.Helper()
	output, err := runWith(t, documenttest.Budget(), text, data, options)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return output
}

// smallBudget keeps the tests that must reach a limit quick.
func smallBudget() *limit.Budget {
	limits := limit.Defaults()
	limits.DocumentBytes = 2 * limit.MiB
	limits.Items = 100_000
	return limit.NewBudget(context.Background(), &limits)
}

func TestHugeWorkIsRefused(t *testing.T) {
	const (
		memory  = "max-document-bytes"
		slow    = "max-duration"
		turns   = "max-items"
		nesting = "max-nesting"

		long  = `{{ $s := repeat 100000 "a" }}`
		cycle = `{{ $d := dict }}{{ $_ := set $d "d" $d }}`
		bomb  = `{{ $l := list 1 }}{{ range 60 }}{{ $l = list $l $l }}{{ end }}`
	)
	for text, setting := range map[string]string{
		`{{ range 100000000000 }}{{ end }}`:                                                                                       turns,
		`{{ range 1000 }}{{ range 1000 }}{{ end }}{{ end }}`:                                                                      turns,
		`{{ define "a" }}{{ template "a" . }}{{ end }}{{ template "a" . }}`:                                                       nesting,
		`{{ define "a" }}{{ if lt . 40 }}{{ range 2 }}{{ template "a" (add1 $) }}{{ end }}{{ end }}{{ end }}{{ template "a" 0 }}`: turns,

		`{{ until 2000000000 }}`:                                                                     memory,
		`{{ until -2000000000 }}`:                                                                    memory,
		`{{ untilStep 0 9223372036854775807 9223372036854775806 }}`:                                  memory,
		`{{ seq 1 2000000000 }}`:                                                                     memory,
		`{{ seq 0 1 9223372036854775807 }}`:                                                          memory,
		`{{ repeat 9223372036854775807 "abc" }}`:                                                     memory,
		`{{ indent 2000000000 "" }}`:                                                                 memory,
		`{{ repeat 10000 "\n" | nindent 10000 }}`:                                                    memory,
		`{{ randAlpha 100000000 }}`:                                                                  memory,
		`{{ randBytes 100000000 }}`:                                                                  memory,
		`{{ printf "%999999v" (until 100) }}`:                                                        memory,
		`{{ printf "%*v" 999999 (until 100) }}`:                                                      memory,
		`{{ printf "%[a]999999v" (until 100) }}`:                                                     memory,
		`{{ $x := "ab" }}{{ range 60 }}{{ $x = cat $x $x }}{{ end }}`:                                memory,
		`{{ $x := list 1 }}{{ range 60 }}{{ $x = concat $x $x }}{{ end }}`:                           memory,
		`{{ $x := "\\" }}{{ range 60 }}{{ $x = toJson $x }}{{ end }}`:                                memory,
		long + `{{ printf (repeat 1000 "%[1]s") $s }}`:                                               memory,
		long + `{{ replace "a" $s $s }}`:                                                             memory,
		long + `{{ replace "" $s $s }}`:                                                              memory,
		long + `{{ join $s (until 1000) }}`:                                                          memory,
		long + `{{ wrapWith 1 $s $s }}`:                                                              memory,
		long + `{{ splitList "" $s }}`:                                                               memory,
		long + `{{ regexReplaceAll "a+" $s (repeat 1000 "$0") }}`:                                    memory,
		long + `{{ regexReplaceAllLiteral "" (repeat 100 "a") $s }}`:                                 memory,
		long + `{{ range 1000 }}{{ $s }}{{ end }}`:                                                   memory,
		long + `{{ $d := dict }}{{ range 1000 }}{{ $_ := set $d (print .) (upper $s) }}{{ end }}`:    memory,
		long + `{{ define "a" }}{{ range 1000 }}{{ $ }}{{ end }}{{ end }}{{ $_ := include "a" $s }}`: memory,

		// What a loop builds still counts if anything holds it, or a part of it.
		long + `{{ $l := list }}{{ range 1000 }}{{ $l = append $l (print $s .) }}{{ end }}`:                                                     memory,
		long + `{{ $l := list }}{{ range 1000 }}{{ $l = append $l (print $s . | trunc 1) }}{{ end }}`:                                           memory,
		long + `{{ range 1000 }}{{ $_ := set $ (toString .) (print $s .) }}{{ end }}`:                                                           memory,
		long + `{{ $d := dict }}{{ range list $d }}{{ $d = 0 }}{{ $h := . }}{{ range 1000 }}{{ $h = set $h (print $s .) 1 }}{{ end }}{{ end }}`: memory,
		`{{ $n := until 5000 }}{{ $l := list }}{{ range 1000 }}{{ $l = append $l (slice (append $n .) 0 1) }}{{ end }}`:                         memory,
		`{{ $l := list }}{{ range 90000 }}{{ $l = append $l . }}{{ end }}`:                                                                      memory,

		`{{ until 20000 | uniq }}`:                              slow,
		`{{ trimAll (repeat 400000 "é") (repeat 400000 "é") }}`: slow,
		`{{ semverCompare (repeat 100000 "1 - 2 ") "1" }}`:      slow,
		`{{ mulf ` + strings.Repeat("1e300 ", 1000) + `}}`:      slow,
		`{{ genCAWithKey "a" 1 (repeat 20000 "a") }}`:           slow,

		cycle + `{{ $d }}`:                nesting,
		cycle + `{{ dict $d 1 }}`:         nesting,
		cycle + `{{ slice (list 1) $d }}`: nesting,
		cycle + `{{ merge $d $d }}`:       nesting,
		cycle + `{{ getCompositeResource (dict "observed" (dict "composite" (dict "resource" $d))) }}`: nesting,
		`{{ $m := dict }}{{ merge (dict "a" $m "b" $m) (dict "a" (dict "x" $m) "b" $m) }}`:             nesting,
		`{{ fromYaml "&a [*a]" }}`: nesting,
		bomb + `{{ $l }}`:          memory,
		bomb + `{{ has $l $l }}`:   memory,
		`{{ fromYaml "a: &a [1,1,1,1,1,1,1,1]\nb: &b [*a,*a,*a,*a,*a,*a,*a,*a]\nc: &c [*b,*b,*b,*b,*b,*b,*b,*b]\nd: &d [*c,*c,*c,*c,*c,*c,*c,*c]\ne: [*d,*d,*d,*d,*d,*d,*d,*d]" }}`: memory,

		strings.Repeat("{{if 1}}", 5000): memory,
	} {
		_, err := runWith(t, smallBudget(), text, `{}`, Options{TrackReads: true})
		if err == nil || fault.From(err).Limit != setting {
			t.Errorf("%.200s\nends with %v, want a refusal by --%s", text, err, setting)
		}
	}
}

// A library that printed or walked such a dict would overflow the stack, and so end the test binary.
func TestNoFunctionDiesOfADictThatHoldsItself(t *testing.T) {
	const prelude = `{{ $d := dict }}{{ $_ := set $d "a" $d }}{{ $l := list $d $d }}`
	for name, f := range functions() {
		if strings.HasPrefix(name, "gen") || !slices.ContainsFunc(f.parameters, takesContainer) {
			continue
		}
		for _, container := range []string{"$d", "$l"} {
			words := []string{name}
			for _, parameter := range slices.Concat(f.parameters, repeatedParameter(f)) {
				words = append(words, map[int]string{sortString: `"a"`, sortInt: "1", sortBool: "true", sortDict: "$d", sortAny: container}[sortOf(parameter)])
			}
			text := prelude + "{{ " + strings.Join(words, " ") + " }}"
			if _, err := runWith(t, smallBudget(), text, `{}`, Options{}); err != nil && fault.From(err).Code == fault.Internal {
				t.Errorf("%s: %v", text, err)
			}
		}
	}
}

func takesContainer(parameter reflect.Type) bool {
	return parameter == anyType || sortOf(parameter) == sortDict
}

func repeatedParameter(f *function) []reflect.Type {
	if !f.variadic {
		return nil
	}
	return slices.Repeat(f.parameters[len(f.parameters)-1:], 2)
}

func TestACanceledRequestStopsTheWork(t *testing.T) {
	for _, text := range []string{`{{ range 1000000 }}{{ end }}`, `{{ genPrivateKey "rsa" }}`, `{{ genPrivateKey "dsa" }}`} {
		parsed, err := Parse(documenttest.Budget(), text, Syntax{})
		if err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		_, err = parsed.Run(limit.NewBudget(ctx, new(limit.Defaults())), documenttest.Parse(t, `{}`), Options{})
		if err == nil || fault.From(err).Code != fault.Canceled {
			t.Errorf("%s ends with %v", text, err)
		}
	}
}

func TestOrdinaryLargeWorkIsAllowed(t *testing.T) {
	for text, want := range map[string]string{
		`{{ $l := list }}{{ range 2000 }}{{ $l = append $l . }}{{ end }}{{ $l | uniq | len }}`:                               "2000",
		`{{ repeat 100000 "ab c\n" | b64enc | b64dec | quote | sha256sum | len }}`:                                           "64",
		`{{ regexReplaceAll "\\s+" (repeat 20000 "a  b ") "" | len }}`:                                                       "40000",
		`{{ $d := dict }}{{ range 5000 }}{{ $_ := set $d (print .) . }}{{ end }}{{ $d | toYaml | fromYaml | len }}`:          "5000",
		`{{ printf "arn:aws:iam::123456789012:role/%s [\"%s\"]" "a" "b" | len }}`:                                            "38",
		`{{ define "a" }}{{ if lt . 1000 }}{{ include "a" (add1 .) }}{{ else }}{{ . }}{{ end }}{{ end }}{{ include "a" 0 }}`: "1000",
	} {
		if got := mustRun(t, text, `{}`, Options{}).Text; got != want {
			t.Errorf("%s prints %.100q, want %q", text, got, want)
		}
	}
}

func TestWhatALoopDropsDoesNotCount(t *testing.T) {
	for text, want := range map[string]string{
		`{{ $l := list }}{{ range 1500 }}{{ $l = append $l . }}{{ end }}{{ len $l }}`:                                                            "1500",
		`{{ $s := "" }}{{ range 4000 }}{{ $s = printf "%s%04d," $s . }}{{ end }}{{ len $s }}`:                                                    "20000",
		`{{ $d := dict "l" list }}{{ range 50 }}{{ range 30 }}{{ $_ := set $d "l" (append $d.l (dict "k" .)) }}{{ end }}{{ end }}{{ len $d.l }}`: "1500",
	} {
		if output, err := runWith(t, smallBudget(), text, `{}`, Options{}); err != nil || output.Text != want {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}

func TestRunsShareNothing(t *testing.T) {
	const text = `{{ $_ := set .m "n" (add1 .m.n) }}{{ .m.n }} {{ regexReplaceAll "b+" .s "-" }} {{ toYaml .m }}`
	parsed, err := Parse(documenttest.Budget(), text, Syntax{})
	if err != nil {
		t.Fatal(err)
	}
	data := documenttest.Parse(t, `{"m": {"n": 1}, "s": "abbc"}`).Freeze()
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			output, err := parsed.Run(documenttest.Budget(), data, Options{TrackReads: true})
			if err != nil || output.Text != "2 a-c \"n\": 2\n" {
				t.Errorf("got %+v and %v", output, err)
			}
		})
	}
	group.Wait()
}
