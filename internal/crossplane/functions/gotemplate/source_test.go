package gotemplate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/gotemplate"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// runFolder runs the templates of /templates, with origins.
func runFolder(t *testing.T, files map[string]string) (*pipeline.Response, *trace.Trace, error) {
	t.Helper()
	folder := fstest.MapFS{}
	for name, text := range files {
		folder["templates/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	budget := documenttest.Budget()
	input := documenttest.Parse(t, `{source: FileSystem, fileSystem: {dirPath: /templates/}}`)
	function, err := gotemplate.Builtin.Compile(pipeline.Source{Budget: budget, Input: input, Pointer: "/input", Files: folder})
	if err != nil {
		return nil, nil, err
	}
	record := trace.New(trace.Options{Level: trace.Full}, budget.Limits, 1)
	record.Begin(&trace.Step{}, "", "")
	composite := pipeline.Resource{Object: documenttest.Parse(t, `{apiVersion: example.org/v1, kind: XApp, spec: {region: eu, big: true}}`)}
	request := &pipeline.Request{Observed: &pipeline.State{Composite: composite}, Desired: &pipeline.State{}}
	response, err := function.Run(&pipeline.Call{Budget: budget, Trace: record, WithOrigins: true}, request)
	return response, record, err
}

func TestOriginsNameTheFileTheLineAndWhatItRead(t *testing.T) {
	response, _, err := runFolder(t, map[string]string{
		".hidden":      "{{ broken",
		".git/config":  "{{ broken",
		"00-head.tmpl": "{{- $s := .observed.composite.resource.spec }}{{ $region := $s.region }}\n{{ define \"tier\" }}{{ .tier | default \"free\" }}{{ end }}",
		"10/part.tmpl": `kind: Part
metadata: {annotations: { {{ setResourceNameAnnotation "a" }} }}
spec:
  fixed: 1
  region: {{ $region }}-1
  size: {{ if $s.big }}9{{ else }}1{{ end }}
  tier: {{ include "tier" $s }}
  copy:
    {{- toYaml $s | nindent 4 }}
`,
	})
	if err != nil {
		t.Fatal(err)
	}
	for field, want := range map[string]struct {
		line  int
		reads string
	}{
		"fixed":       {4, ""},
		"region":      {5, `composite.resource.spec.region="eu"`},
		"size":        {6, "composite.resource.spec.big=true"},
		"tier":        {7, "composite.resource.spec.tier="},
		"copy.region": {9, `composite.resource.spec={"region":"eu","big":true}`},
	} {
		origin := response.Changed[0].OriginOf(document.Keys(strings.Split("spec."+field, ".")...))
		var reads []string
		for _, read := range origin.Reads {
			text := ""
			if read.Found() {
				text = read.Value.String()
			}
			reads = append(reads, read.Path+"="+text)
		}
		if origin.File != "templates/10/part.tmpl" || origin.Line != want.line || strings.Join(reads, " ") != want.reads {
			t.Errorf("%s comes from %s:%d and %q, want line %d and %q", field, origin.File, origin.Line, reads, want.line, want.reads)
		}
	}
}

func TestAFaultInAFolderNamesTheFile(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"templates/b:2: the template does not parse": {"a": "\n\n\n", "b": "\n{{ nope }}"},
		"templates/b:1: the template does not parse": {"a": "", "b": "{{ if 1 }}\n"},
		"templates/a:3: the template failed: no":     {"a": "\n\n{{ fail \"no\" }}", "b": "\n"},
		":0: cannot read the template templates: ":   {},
	} {
		_, _, err := runFolder(t, files)
		if err == nil {
			t.Fatalf("got no error, want %s", want)
		}
		f := fault.From(err).Faults[0]
		if got := fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestBranchesAreCountedEvenIfTheTemplateFails(t *testing.T) {
	_, record, err := runFolder(t, map[string]string{"a": "{{ range 3 }}\n{{ if . }}{{ end }}\n{{ end }}{{ fail \"no\" }}{{ with . }}{{ end }}"})
	var got [][2]int
	for _, branch := range record.Entries[0].Branches {
		got = append(got, [2]int{branch.Line, branch.Taken})
	}
	want := [][2]int{{1, 1}, {1, 0}, {2, 2}, {2, 1}, {3, 0}, {3, 0}}
	if err == nil || !slices.Equal(got, want) {
		t.Errorf("got %v and the lines and counts %v, want %v", err, got, want)
	}
}

func TestBranchesKnowTheirLines(t *testing.T) {
	text := "{{ if 1 }}\n# a\n{{ with 1 }}\n# b\n{{ end }}\n{{- else -}}\n# c\n\n{{ end }}\n# d\n"
	_, record, err := runFolder(t, map[string]string{"a": "# first\n", "b": text})
	var got [][2]int
	for _, branch := range record.Entries[0].Branches {
		got = append(got, [2]int{branch.First, branch.Last})
	}
	if want := [][2]int{{1, 4}, {5, 7}, {3, 4}, {0, 0}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v and the lines %v, want %v", err, got, want)
	}
}
