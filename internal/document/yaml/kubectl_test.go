package yaml_test

import (
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	yamlv2 "go.yaml.in/yaml/v2"
	"pgregory.net/rapid"
	kubectlyaml "sigs.k8s.io/yaml"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// readAsKubectl returns the documents of a stream that are not null, as encoding/json holds them.
func readAsKubectl(text string) ([]any, error) {
	var documents []any
	// kubectl's function reads one document and ignores what follows, so the parser below it reads the stream.
	decoder := yamlv2.NewDecoder(strings.NewReader(text))
	for {
		var parsed any
		if err := decoder.Decode(&parsed); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		one := []byte(text)
		if len(documents) > 0 || strings.Contains(text, "---") {
			one, _ = yamlv2.Marshal(parsed)
		}
		var value any
		asJSON, err := kubectlyaml.YAMLToJSON(one)
		if err == nil {
			err = json.Unmarshal(asJSON, &value)
		}
		if err != nil {
			return nil, err
		}
		if value != nil {
			documents = append(documents, value)
		}
	}
}

// Where the two readers are meant to differ.
var (
	// kubectl rounds, respells or mangles these, and we refuse them.
	weRefuse = regexp.MustCompile(`tagged !!(binary|int|float)|infinity|a key is|limit|--max-|new handle`)
	// These mean one thing only, so we need not refuse them.
	kubectlRefuses = regexp.MustCompile(`map merge requires|!!timestamp|!!float|!!int|!!binary|%YAML|octet|` +
		`excessive aliasing|unknown anchor|unsupported map key|cannot unmarshal number`)
)

// isComparable is false for texts whose meaning to kubectl is an accident: keys that are numbers too fine for
// a float32 or that collide only once they are strings, byte order marks in the middle, and tabs among directives.
func isComparable(text string) bool {
	isUTF16 := strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff")
	hasInnerMark := strings.LastIndex(text, "\ufeff") > 0
	hasDirective := strings.Contains(text, "%YAML") || strings.Contains(text, "%TAG")
	if isUTF16 || hasInnerMark || hasDirective && strings.Contains(text, "\t") {
		return false
	}
	decoder := yamlv2.NewDecoder(strings.NewReader(text))
	for {
		var parsed any
		if decoder.Decode(&parsed) != nil {
			return true
		}
		if !hasSteadyKeys(parsed, strings.Contains(text, "---")) {
			return false
		}
	}
}

func hasSteadyKeys(parsed any, isRewritten bool) bool {
	items, _ := parsed.([]any)
	mapping, _ := parsed.(map[any]any)
	names := map[string]bool{}
	for key, value := range mapping {
		spelt, _ := json.Marshal(key)
		name := strings.Trim(string(spelt), `"`)
		if _, isFloat := key.(float64); isFloat || names[name] || isRewritten && key == "<<" {
			return false
		}
		names[name] = true
		items = append(items, value)
	}
	return !slices.ContainsFunc(items, func(item any) bool { return !hasSteadyKeys(item, isRewritten) })
}

func agreeWithKubectl(t documenttest.T, text string) {
	t.Helper()
	reader := yaml.Reader{Limits: new(limit.Defaults()), AsKubectl: true}
	reader.Limits.Items = 10_000
	values, err := reader.Values(text)
	if err != nil && fault.From(err).Code == fault.LimitExceeded || !isComparable(text) {
		return
	}
	want, kubectlErr := readAsKubectl(text)
	switch {
	case err != nil && kubectlErr == nil && !weRefuse.MatchString(err.Error()):
		t.Fatalf("%q: kubectl reads %v, and we say: %v", text, want, err)
	case err == nil && kubectlErr != nil && !kubectlRefuses.MatchString(kubectlErr.Error()):
		t.Fatalf("%q: we read %v, and kubectl says: %v", text, values, kubectlErr)
	case err != nil || kubectlErr != nil:
		return
	}
	var got []any
	for _, v := range values {
		var value any
		if json.Unmarshal([]byte(v.String()), &value) != nil {
			return // an integer too large for a float, which kubectl takes for a string
		}
		if v.Kind() != document.Null {
			got = append(got, value)
		}
	}
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%q: we read %#v, and kubectl %#v", text, got, want)
	}
}

var trickyScalars = strings.Fields(`yes No ON off y N true ~ null Null nil 0 -0 +1 0755 0o644 0x1F 0b101 -0b11 089 1_000 1e3 1E-2
	1.10 .5 5. +.5 1.2.3 1e 0x _1 1_ 1e400 12:30:45 2024-01-15 2024-01-15T10:30:00Z 512Mi 18446744073709551615
	-9223372036854775808 = -- . a:b a#b`)

// Strings of these pieces are often valid, and reach the corners of the grammar sooner than random bytes.
var pieces = []string{
	"a", "b", "c: ", "d:", "e: 1\n", "x y", "1", "yes", " ", " ", "  ", "\n", "\n", "\n  ", "\n ", "\n    ", "\r\n", "\r", "\t",
	": ", ":", ":\n", "- ", "-", "\n- ", "? ", "?", ", ", ",", "[", "]", "{", "}", "[]", "{}", " # c", "#", "'", `"`, "'s'", `"d"`, "''",
	`\`, `\n`, `\x41`, "|", ">", "|-\n ", ">+\n ", "|2\n  ", ">\n  ", "&a ", "&b", "*a", "*b ", "<<: ", "!!str ", "!t ", "! ", "!!int ",
	"---", "\n---\n", "\n...\n", "%YAML 1.1\n", "%TAG !e! x:\n", "!e!", "é", "\u00a0", "\u0085", "\u2028",
}

func TestRandomTextsMeanWhatTheyMeanToKubectl(t *testing.T) {
	texts := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 12), func(parts []string) string {
		return strings.Join(parts, "")
	})
	documenttest.Property(t, 10_000, texts, func(t *rapid.T, text string) { agreeWithKubectl(t, text) })
}

func TestScalarsMeanWhatTheyMeanToKubectl(t *testing.T) {
	for _, scalar := range append(trickyScalars, "", `"yes"`, "!!str 1", `!!int "7"`, "!!float 1", "!!binary aGk=", "!custom 3") {
		text := "value: " + scalar
		if _, err := documenttest.Reader().Values(text); err != nil {
			t.Errorf("%q: %v", text, err)
		}
		agreeWithKubectl(t, text)
	}
}

// FuzzKubectl holds that a text has the same values for us as for kubectl, or that both refuse it. Each input is
// tried as it is, and as a choice of pieces.
func FuzzKubectl(f *testing.F) {
	for _, c := range badYAML {
		f.Add(c.text)
	}
	f.Add(everyStyle)
	f.Add(strings.Join(trickyScalars, "\n- "))
	f.Fuzz(func(t *testing.T, text string) {
		agreeWithKubectl(t, text)
		checkSpans(t, text)
		var chosen strings.Builder
		for _, choice := range []byte(text) {
			chosen.WriteString(pieces[int(choice)%len(pieces)])
		}
		agreeWithKubectl(t, chosen.String())
		checkSpans(t, chosen.String())
	})
}
