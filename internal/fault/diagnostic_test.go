package fault_test

import (
	"slices"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/fault"
)

func TestAMessageKeepsThePlacesThatItNames(t *testing.T) {
	f := fault.At("/spec/2", "this step undoes %s and %s, but not /a/0", fault.Writer("/spec/1"), fault.Other("/spec/10"))
	f.Relate(fault.RelationField, "/spec/2/toFieldPath")

	if want := "this step undoes /spec/1 and /spec/10, but not /a/0"; f.Message != want {
		t.Errorf("the message is %q, want %q", f.Message, want)
	}
	if got := f.Find(fault.RelationField); got != "/spec/2/toFieldPath" {
		t.Errorf("the field at fault is %q", got)
	}
	lines := map[string]string{"/spec/1": "a.yaml:3", "/spec/10": "a.yaml:40"}
	cited := f.Citing(func(pointer string) string { return lines[pointer] })
	if want := "this step undoes a.yaml:3 and a.yaml:40, but not /a/0"; cited.Message != want {
		t.Errorf("with lines the message is %q, want %q", cited.Message, want)
	}
}

func TestNotesNeitherFailARequestNorCrowdOutAWarning(t *testing.T) {
	var list fault.Diagnostics
	for i := range 5000 {
		list.Add(fault.Note(fault.NotPortable, "/spec", "note %d", i))
	}
	if err := fault.Strict(list.Warnings()); err != nil || len(list.Notes()) != 1000 {
		t.Fatalf("got %d notes and the error %v, want 1000 and none", len(list.Notes()), err)
	}

	warning := fault.Warning(fault.Overwritten, "/spec/1", "it undoes %s", fault.Writer("/spec/0"))
	if !list.Add(warning) || list.Add(warning) {
		t.Error("a warning must be taken once, and only once")
	}
	failure := fault.From(fault.Strict(list.Warnings()))
	if failure.Code != fault.StrictWarning || failure.Error() != "/spec/1: overwritten: it undoes /spec/0" {
		t.Errorf("a strict request fails with %s: %v", failure.Code, failure)
	}
	if !slices.Equal(failure.Faults[0].Related, warning.Related) {
		t.Errorf("the error's related places are %v", failure.Faults[0].Related)
	}
}
