package engine_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/engine/guard"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

var guardPaths = []guardPath{
	{"spec", []string{"spec"}},
	{"metadata", []string{"metadata"}},
	{"metadata.labels", []string{"metadata", "labels"}},
	{"metadata.labels.a", []string{"metadata", "labels", "a"}},
	{"metadata[*].a", []string{"metadata", "*", "a"}},
	{"metadata.annotations", []string{"metadata", "annotations"}},
	{"metadata.managedFields", []string{"metadata", "managedFields"}},
	{"spec.hostname", []string{"spec", "hostname"}},
	{"spec.containers", []string{"spec", "containers"}},
	{"spec.containers[*].image", []string{"spec", "containers", "*", "image"}},
	{"spec.containers[*].args[0]", []string{"spec", "containers", "*", "args", "#0"}},
	{"spec.containers.[name=a]", []string{"spec", "containers", "name=a"}},
	{"spec.containers.[name=a].image", []string{"spec", "containers", "name=a", "image"}},
	{"spec.containers.[name=b].args", []string{"spec", "containers", "name=b", "args"}},
}

// Each @word in these is filled with one of the word's choices.
var choices = map[string][]string{
	"word":      {"a", "b", "c"},
	"container": {"{name: @word, image: @word}", "{name: @word, args: [@word]}", "{name: @word, image: a, args: [a, @word]}"},
	"value":     {"@word", "@word", "null", "{}", "[]", "{@word: @word}", "[@word]", "@container", "[@container, @container]"},
	"labels":    {"{a: a}", "{a: a, b: b}", "null"},
	"target": {
		"{apiVersion: v1, kind: Pod, metadata: {name: p, annotations: {text: '{a: a}'}}, spec: {containers: [@container, @container]}}",
		"{apiVersion: v1, kind: Pod, metadata: {labels: @labels}, spec: {hostname: a, containers: [@container, @container, @container]}}",
		"{apiVersion: v1, kind: Pod}",
	},
	"path": {
		"metadata.labels.@word", "metadata.labels", "metadata", "spec.hostname", "spec", "spec.containers", "spec.containers[0]",
		"spec.containers[3].image", "spec.containers[*].image", "spec.containers.[name=@word].image", "spec.containers.[name=@word].name",
		"spec.containers.[name=@word].args[0]",
	},
	"pointer": {
		"''", "/metadata", "/metadata/labels", "/metadata/labels/@word", "/spec/hostname", "/spec/containers/0", "/spec/containers/1",
		"/spec/containers/-", "/spec/containers/0/name", "/spec/containers/1/image", "/spec/containers/0/args/0",
	},
	"operation": {
		"{op: add, path: @pointer, value: @value}", "{op: replace, path: @pointer, value: @value}", "{op: remove, path: @pointer}",
		"{op: move, from: @pointer, path: @pointer}", "{op: copy, from: @pointer, path: @pointer}",
	},
	"patch": {
		"metadata: {labels: {@word: @word}}", "metadata: {labels: {a: null}}", "metadata: null", "spec: {hostname: @word}",
		"spec: {containers: [@container]}", "spec: {containers: [@container, {name: @word, $patch: delete}]}",
	},
	"field": {
		"metadata.labels.@word", "metadata.labels", "metadata.annotations", "spec.hostname", "spec.containers[0]", "spec.containers[2]",
		"spec.containers.[name=@word].image", "spec.containers[1].args",
	},
	"edit": {
		"Set, toFieldPath: image, value: @word", "Set, toFieldPath: a, value: @word", "Remove, fieldPath: image", "Remove, fieldPath: a",
		"Move, fromFieldPath: image, toFieldPath: args", "Move, fromFieldPath: a, toFieldPath: c",
	},
	"narrowing": {
		"forEach: 'spec.containers[*]'", "forEach: 'spec.containers.[name=@word]'", "forEach: 'metadata[*]'", "where: {a: a}",
		"forEach: spec, where: {name: @word}", "forEach: 'spec.containers[*]', when: has(target.args)",
		"within: {fieldPath: metadata.annotations.text}", "within: {fieldPath: metadata.annotations.text}, where: {a: a}",
	},
	"step": {
		"type: Set, toFieldPath: '@path', value: @value",
		"type: Set, toFieldPath: '@path', value: @word",
		"fromFieldPath: absent, default: @value, toFieldPath: '@path', policy: {toFieldPath: ForceMergeObjectsAppendArrays}",
		"type: CombineFromEnvironment, toFieldPath: '@path', combine: {strategy: string, variables: [{fromFieldPath: e}], string: {fmt: '%s'}}",
		"type: JSONPatch, patch: [@operation]",
		"type: JSONPatch, patch: [@operation, @operation]",
		"type: MergePatch, patch: {@patch}",
		"type: MergePatch, patch: @value",
		"type: StrategicMergePatch, patch: {@patch}",
		"type: ServerSideApply, force: true, patch: {apiVersion: v1, kind: Pod, @patch}",
		"type: SearchReplace, byValue: @word, putValue: @word",
		"type: Assert, expression: 'true'",
		"type: Set, toFieldPath: image, value: @word, where: {name: @word}",
		"type: Set, toFieldPath: a, value: @word, within: {fieldPath: metadata.annotations.text}",
		"type: Set, toFieldPath: '@path', expression: target.kind, ifAbsent: true",
		"type: Remove, fieldPath: '@path'",
		"type: Move, fromFieldPath: '@field', toFieldPath: '@field'",
		"type: Move, fromFieldPath: '@field', toFieldPath: '@field', policy: {toFieldPath: Replace}",
		"type: Move, fromFieldPath: 'spec.containers[*].image', toFieldPath: 'spec.containers[*].@word'",
		"type: Move, fromFieldPath: metadata.labels.@word, toFieldPath: metadata.labels.@word",
		"type: @edit, @narrowing",
		"type: @edit, @narrowing",
		"type: MergePatch, patch: {image: @value}, where: {image: @word}",
	},
}

func fill(t *rapid.T, text string) string {
	before, rest, found := strings.Cut(text, "@")
	if !found {
		return text
	}
	after := strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyz")
	word := rest[:len(rest)-len(after)]
	return before + fill(t, rapid.SampledFrom(choices[word]).Draw(t, word)+after)
}

type guardedScenario struct {
	Target          string
	Steps           []string
	Allowed, Denied []guardPath
	StandsOn        string
}

func guardedScenarios() *rapid.Generator[guardedScenario] {
	paths := rapid.SampledFrom(guardPaths)
	steps := rapid.Custom(func(t *rapid.T) string { return fill(t, "@step") })
	return rapid.Custom(func(t *rapid.T) guardedScenario {
		s := guardedScenario{
			Target:   fill(t, "@target"),
			Steps:    rapid.SliceOfN(steps, 1, 3).Draw(t, "steps"),
			StandsOn: rapid.SampledFrom([]string{"request", "step", "set"}).Draw(t, "place"),
		}
		lists := rapid.SampledFrom([]string{"allow", "deny", "allow and deny"}).Draw(t, "lists")
		if strings.Contains(lists, "allow") {
			s.Allowed = rapid.SliceOfN(paths, 1, 6).Draw(t, "allowed")
		}
		if strings.Contains(lists, "deny") {
			s.Denied = rapid.SliceOfN(paths, 1, 2).Draw(t, "denied")
		}
		return s
	})
}

// spell returns a guard as a member of an object, with a comma after it, or nothing for no guard.
func spell(field string, paths []guardPath) string {
	if paths == nil {
		return ""
	}
	texts := make([]string, len(paths))
	for i, path := range paths {
		texts[i] = "'" + path.text + "'"
	}
	return field + ": [" + strings.Join(texts, ", ") + "], "
}

// spec returns the guarded spec, and the lists of the request.
func (s guardedScenario) spec() (spec, request string) {
	lists := spell("allowWrites", s.Allowed) + spell("denyWrites", s.Denied)
	steps := "[{" + strings.Join(s.Steps, "}, {") + "}]"
	switch s.StandsOn {
	case "set":
		return "{patchSets: [{name: s, patches: " + steps + "}], patches: [{type: PatchSet, patchSetName: s, " + lists + "}]}", "{}"
	case "step":
		return "[{" + strings.Join(s.Steps, ", "+lists+"}, {") + ", " + lists + "}]", "{}"
	default:
		return steps, "{" + lists + "}"
	}
}

// runGuarded keeps no trace to speak of, since guards must not depend on one.
func runGuarded(t *rapid.T, spec, request string, target document.Value) (result document.Value, stepsBegun int, err error) {
	budget := documenttest.Budget()
	program, err := engine.Compile(budget, documenttest.Parse(t, spec), "")
	if err != nil {
		t.Fatalf("%s: %v", spec, err)
	}
	scope := inPlace(document.NewObject(), target, documenttest.Parse(t, "e: b"))
	scope.Merger = apply.Merger(func(document.Value) *apply.Custom { return nil })
	lists := documenttest.Parse(t, request)
	if scope.Guard, err = guard.Compile(budget, lists.Get("allowWrites"), lists.Get("denyWrites"), ""); err != nil {
		t.Fatalf("%s: %v", request, err)
	}
	record := trace.New(trace.Options{Level: trace.None}, &limit.Limits{}, 0)
	err = engine.NewRun(budget, record).Execute(program, scope)
	return scope.Write[trace.Target].Value(), len(record.Entries), err
}

func TestAGuardStopsJustTheStepsThatBreakIt(t *testing.T) {
	var passedWithChanges, forbidden int
	documenttest.Property(t, 3000, guardedScenarios(), func(t *rapid.T, s guardedScenario) {
		target := documenttest.Parse(t, s.Target)
		spec, request := s.spec()
		got, stepsBegun, err := runGuarded(t, spec, request, target)

		want := target
		for i, step := range s.Steps {
			after, _, failure := runGuarded(t, "[{"+step+"}]", "{}", want)
			if failure != nil {
				return
			}
			if s.Allowed != nil && breaksAllowed(s.Allowed, want, after) || breaksDenied(s.Denied, want, after) {
				if err == nil || fault.From(err).Code != fault.ForbiddenWrite || stepsBegun != i+1 {
					t.Fatalf("%s %s\nstep %d turns %s\ninto %s, and got %v", request, spec, i, want, after, err)
				}
				forbidden++
				return
			}
			want = after
		}
		if err != nil || !document.Equal(got, want) {
			t.Fatalf("%s %s\nmay turn %s\ninto %s, and got %s, %v", request, spec, target, want, got, err)
		}
		if !document.Equal(got, target) {
			passedWithChanges++
		}
	})
	t.Logf("%d runs changed the target, and %d were stopped", passedWithChanges, forbidden)
	if min(passedWithChanges, forbidden) < documenttest.ShareOfRuns(300) {
		t.Error("that is too few to show much")
	}
}
