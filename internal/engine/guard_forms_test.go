package engine_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/service"
)

const sopsMetadata = `{"mac": "ENC[AES256_GCM,data:BB==,type:str]", "version": "3.9.0"}`

// targetForm is a way to send a target, which stands at %s.
type targetForm struct {
	text        string
	path        document.Path // of the target in the last document
	isValue     bool
	sops        string // the target's own, if it has the key
	isEncrypted bool
}

var firstItem = document.Path{document.Key("items"), document.Index(0)}

var targetForms = []targetForm{
	{text: "%s"},
	{text: "kind: Other\n---\n%s"},
	{text: "{apiVersion: v1, kind: List, items: [%s]}", path: firstItem},
	{text: "{apiVersion: v1, kind: PodList, items: [%s]}", path: firstItem, isValue: true},
	{text: "{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: List, items: [%s]}]}", path: append(firstItem, firstItem...)},
	{text: "%s", sops: `{"mac": "x"}`},
	{text: "%s", sops: sopsMetadata, isEncrypted: true},
	{text: "%s", sops: sopsMetadata, isEncrypted: true, isValue: true},
	{text: "{apiVersion: v1, kind: List, sops: " + sopsMetadata + ", items: [%s]}", path: firstItem, isEncrypted: true},
}

// send patches a target in this form, and returns what has become of it.
func (f targetForm) send(t *rapid.T, s *service.Service, spec, lists string, target document.Value) (document.Value, error) {
	guards := documenttest.Parse(t, lists)
	request := service.PatchRequest{
		Spec:        documenttest.Parse(t, spec),
		Documents:   service.Documents{Source: document.NewObject(), Environment: documenttest.Parse(t, "e: b")},
		AllowWrites: guards.Get("allowWrites"),
		DenyWrites:  guards.Get("denyWrites"),
		Select:      []document.Value{documenttest.Parse(t, "kind: Pod")},
	}
	text := fmt.Sprintf(f.text, target)
	if f.isValue {
		request.Target = documenttest.Parse(t, text)
	} else {
		request.TargetText = &text
	}
	result, err := s.Patch(t.Context(), request, service.Options{})
	switch {
	case err != nil:
		return document.Value{}, err
	case f.isValue:
		return result.Target.At(f.path), nil
	default:
		return result.Text.Values[len(result.Text.Values)-1].At(f.path), nil
	}
}

func TestNoFormOfTheTargetGetsRoundAGuardOrAnAssert(t *testing.T) {
	patchbay := newService()
	outcomes := map[fault.Code]int{}
	documenttest.Property(t, 1500, guardedScenarios(), func(t *rapid.T, s guardedScenario) {
		form := rapid.SampledFrom(targetForms).Draw(t, "form")
		target := documenttest.Parse(t, s.Target)
		if form.sops != "" {
			target = target.With("sops", documenttest.Parse(t, form.sops))
		}
		if rapid.Bool().Draw(t, "asserts") {
			s.Steps = append(s.Steps, fill(t, "type: Assert, expression: '!has(target.@word)', @narrowing"))
		}
		spec, lists := s.spec()
		want, _, refusal := runGuarded(t, spec, lists, target)
		if refusal == nil && form.isEncrypted && !document.Equal(want, target) {
			refusal = fault.New(fault.Encrypted, "", "an encrypted document cannot change")
		}

		got, err := form.send(t, patchbay, spec, lists, target)
		if refusal == nil && (err != nil || !document.Equal(got, want)) || refusal != nil && err == nil {
			t.Fatalf("%s %s\non %s\ngives %s, %v\nbut alone %s, %v", lists, spec, fmt.Sprintf(form.text, target), got, err, want, refusal)
		}
		if err != nil {
			outcomes[fault.From(err).Code]++
		} else {
			outcomes["passed"]++
		}
	})
	t.Log(outcomes)
	for _, code := range []fault.Code{"passed", fault.ForbiddenWrite, fault.AssertionFailed, fault.Encrypted} {
		if outcomes[code] < documenttest.ShareOfRuns(20) {
			t.Errorf("too few runs end in %s to show much", code)
		}
	}
}
