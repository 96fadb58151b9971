package patchbay_test

import (
	"math"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/patchbay-dev/patchbay"
	"github.com/patchbay-dev/patchbay/internal/cli"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/handlers/handlerstest"
)

// job is a patch that every front end can run.
type job struct {
	documents  []document.Value
	spec       document.Value
	denyWrites []string
}

// outcome is what a front end made of a job. The command line gives no code, so only the fact of a failure is kept.
type outcome struct {
	failed    bool
	documents string
	warnings  string
}

var (
	jobDocuments = []string{
		`{kind: A, a: 1, l: [{name: x, v: 1}]}`, `{kind: B, a: x, o: {a: 1}}`, `{kind: A, a: 7, items: [1]}`,
		`{kind: B, a: 1, sops: {mac: "ENC[x]"}}`, `{kind: A, a: 9, sops: {mac: plain}}`,
	}
	jobSteps = []string{
		`{type: Set, toFieldPath: a, value: 1}`, `{type: Set, toFieldPath: o.b, value: [z]}`,
		`{type: Set, toFieldPath: v, value: 2, where: {name: x}}`, `{type: Set, toFieldPath: b, value: 3, when: "target.kind == 'B'"}`,
		`{type: MergePatch, patch: {o: null}}`, `{type: JSONPatch, patch: [{op: copy, from: /a, path: /c}]}`,
		`{type: JSONPatch, patch: [{op: remove, path: /l}]}`, `{type: SearchReplace, byValue: x, putValue: z}`,
		`{type: Assert, expression: "target.a != 9"}`, `{type: Assert, expression: "target.a == 1"}`,
	}
	warningCode = regexp.MustCompile(`(?m)warning: .* \[(\w+)\]$`)
)

func TestEveryFrontEndGivesOneOutcome(t *testing.T) {
	parse := func(text string) document.Value { return documenttest.Parse(t, text) }
	jobs := rapid.Custom(func(t *rapid.T) job {
		return job{
			documents:  rapid.SliceOfN(rapid.Map(rapid.SampledFrom(jobDocuments), parse), 1, 3).Draw(t, "documents"),
			spec:       document.NewArray(rapid.SliceOfN(rapid.Map(rapid.SampledFrom(jobSteps), parse), 1, 3).Draw(t, "steps")...),
			denyWrites: rapid.SampledFrom([][]string{nil, nil, {"o"}}).Draw(t, "guard"),
		}
	})
	server := handlerstest.NewServer(t)
	specFile := filepath.Join(t.TempDir(), "spec.json")
	sourceFile := filepath.Join(t.TempDir(), "source.json")
	if err := os.WriteFile(sourceFile, []byte("{}"), 0o600); err != nil {
		t.Fatal(err)
	}
	failures := 0
	documenttest.Property(t, 300, jobs, func(t *rapid.T, j job) {
		want := j.asText(t, server)
		if want.failed {
			failures++
		}
		for name, got := range map[string]outcome{
			"a List":                   j.asList(t, server),
			"a ResourceList":           j.asResourceList(t, server, j.documents...),
			"a List in a ResourceList": j.asResourceList(t, server, j.list(t)),
			"the command line":         j.onCommandLine(t, specFile, j.text()),
			"a List with --sources":    j.onCommandLine(t, specFile, j.list(t).String(), "--sources", sourceFile, "--output", "yaml"),
			"the Go package":           j.inGo(t),
		} {
			if got != want {
				t.Errorf("%s gives %+v, and a text %+v", name, got, want)
			}
		}
	})
	if failures == 0 || failures >= documenttest.ShareOfRuns(300) {
		t.Errorf("%d jobs failed, so the property has seen only one side", failures)
	}
}

func (j job) text() string {
	var text strings.Builder
	for _, doc := range j.documents {
		printed, _ := yaml.Append([]byte("---\n"), doc, math.MaxInt)
		text.Write(printed)
	}
	return text.String()
}

func (j job) list(t *rapid.T) document.Value {
	return documenttest.Parse(t, "{apiVersion: v1, kind: List}").With("items", document.NewArray(j.documents...))
}

func (j job) request() document.Value {
	return document.NewObject(document.Field("spec", j.spec), document.Field("denyWrites", document.NewTextList(j.denyWrites)))
}

func succeeded(documents []document.Value, warnings []string) outcome {
	slices.Sort(warnings)
	documents = stream.Values(stream.Targets(documents, true))
	return outcome{documents: document.NewArray(documents...).String(), warnings: strings.Join(slices.Compact(warnings), " ")}
}

func documentsOf(t *rapid.T, text string) []document.Value {
	documents, _, err := documenttest.Reader().All(text, document.YAML)
	if err != nil {
		t.Fatal(err)
	}
	return documents
}

func post(t *rapid.T, server handlerstest.Server, path string, request document.Value) (reply document.Value, ok bool) {
	recorded := server.Post(path, request.String(), "Content-Type", "application/json")
	return documenttest.Parse(t, recorded.Body.String()), recorded.Code == http.StatusOK
}

func warningsOf(reply document.Value) (codes []string) {
	for _, warning := range reply.Get("warnings").Items() {
		codes = append(codes, warning.Get("code").Str())
	}
	return codes
}

func (j job) asText(t *rapid.T, server handlerstest.Server) outcome {
	reply, ok := post(t, server, "/v1/patch", j.request().With("targetText", document.NewString(j.text())))
	if !ok {
		return outcome{failed: true}
	}
	return succeeded(documentsOf(t, reply.Get("targetText").Str()), warningsOf(reply))
}

func (j job) asList(t *rapid.T, server handlerstest.Server) outcome {
	reply, ok := post(t, server, "/v1/patch?trace=none", j.request().With("target", j.list(t)).With("select", documenttest.Parse(t, "[{name: ''}]")))
	if !ok {
		return outcome{failed: true}
	}
	return succeeded(reply.Dig("target", "items").Items(), warningsOf(reply))
}

func (j job) asResourceList(t *rapid.T, server handlerstest.Server, items ...document.Value) outcome {
	config := j.request().With("apiVersion", document.NewString("fn.patchbay.dev/v1")).With("kind", document.NewString("Patch"))
	reply, ok := post(t, server, "/v1/krm", document.NewObject().With("items", document.NewArray(items...)).With("functionConfig", config))
	if !ok {
		return outcome{failed: true}
	}
	var warnings []string
	for _, result := range reply.Get("results").Items() {
		if result.Get("severity").Str() == "warning" {
			warnings = append(warnings, result.Dig("tags", "code").Str())
		}
	}
	return succeeded(reply.Get("items").Items(), warnings)
}

func (j job) onCommandLine(t *rapid.T, specFile, target string, flags ...string) outcome {
	if err := os.WriteFile(specFile, []byte(j.spec.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	args := append([]string{"patch", "-", "--spec", specFile}, flags...)
	for _, path := range j.denyWrites {
		args = append(args, "--deny-write", path)
	}
	var stdout, stderr strings.Builder
	program := cli.Program{Stdin: strings.NewReader(target), Stdout: cli.Stream{Writer: &stdout}, Stderr: cli.Stream{Writer: &stderr}}
	if program.Run(args) != 0 {
		return outcome{failed: true}
	}
	var warnings []string
	for _, match := range warningCode.FindAllStringSubmatch(stderr.String(), -1) {
		warnings = append(warnings, match[1])
	}
	return succeeded(documentsOf(t, stdout.String()), warnings)
}

func (j job) inGo(t *rapid.T) outcome {
	spec, err := patchbay.CompileSpec(t.Context(), patchbay.SpecConfig{Spec: patchbay.Text(j.spec.String()), DenyWrites: j.denyWrites})
	if err != nil {
		t.Fatal(err)
	}
	result, err := spec.Patch(t.Context(), patchbay.PatchRequest{Target: patchbay.Text(j.text())})
	if err != nil {
		return outcome{failed: true}
	}
	var warnings []string
	for _, d := range result.Diagnostics {
		if d.Severity == "warning" {
			warnings = append(warnings, d.Code)
		}
	}
	return succeeded(documentsOf(t, string(result.TargetText)), warnings)
}
