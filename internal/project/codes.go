package project

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
)

// The codes of the findings that only tests make.
const (
	SnapshotDiffers fault.Code = "snapshot_differs"
	HookFailed      fault.Code = "hook_failed"
	UnusedField     fault.Code = "unused_field"
)

// meanings has each code that a finding of lint, test or diff can have.
var meanings = map[fault.Code]string{
	fault.AnchorChanged:        "An edit reaches the aliases of a YAML anchor.",
	fault.AssertionFailed:      "An assertion does not hold.",
	fault.Blocked:              "A resource waits for a field that is not there.",
	fault.Conflict:             "An apply would change a field that another manager owns.",
	fault.DependencyCycle:      "Resources wait for each other, so none is ever made.",
	fault.DuplicateName:        "Two steps or resources have one name.",
	fault.EmptyValueReplaced:   "A merge replaces an empty value.",
	fault.Encrypted:            "A step would change an encrypted document.",
	fault.ForbiddenWrite:       "A step writes where a guard forbids it.",
	fault.FunctionDefect:       "The real function gives a result that its author is unlikely to want.",
	fault.FunctionFailed:       "A composition function fails.",
	fault.IgnoredWrite:         "Crossplane ignores what is written here.",
	fault.InvalidRequest:       "A patch or a render would refuse the input.",
	fault.LimitExceeded:        "The input takes more work than the limits allow.",
	fault.LossyMerge:           "A merge drops a part of the target.",
	fault.MalformedBody:        "A file is not valid YAML or JSON.",
	fault.ManagedFieldsMissing: "An observed resource has no managedFields.",
	fault.MetadataDropped:      "Crossplane drops labels or annotations that are not all strings.",
	fault.NearMiss:             "A missing field looks like a misspelling of one that is there.",
	fault.NoMatch:              "A selector or a search finds nothing.",
	fault.NoValue:              "A template prints a missing value.",
	fault.NotComposed:          "Crossplane composes nothing for the XR.",
	fault.NotPortable:          "Crossplane would refuse the step, or give another result.",
	fault.NotRepeatable:        "The result changes from one reconcile to the next.",
	fault.ObservedIgnored:      "An observed resource does not belong to the XR.",
	fault.Orphaned:             "A resource changes its kind, and the old object is left behind.",
	fault.Overridden:           "Crossplane overrides a name or a namespace.",
	fault.Overwritten:          "A patch has no effect, because a later one replaces its field.",
	fault.ReadinessUnknown:     "A resource's readiness cannot be judged.",
	fault.RequiredIgnored:      "A Required patch is skipped, because its resource exists.",
	fault.Retyped:              "YAML reads a printed value as another type.",
	fault.SchemaMissing:        "There is no XRD, CRD or schema to check against.",
	fault.SchemaViolation:      "A cluster would refuse a value.",
	fault.Simulated:            "A fault depends on a value that the simulation made up.",
	fault.StepFailed:           "A patch fails.",
	fault.StrictWarning:        "A strict Spec draws a warning.",
	fault.TooLarge:             "A file is larger than the limits allow.",
	fault.TraceTruncated:       "The trace is cut short.",
	fault.TypeMismatch:         "A value's type does not fit the transform or the field that takes it.",
	fault.UnknownField:         "The schema does not declare a field.",
	fault.UnknownKind:          "No CRD serves the kind or its version.",
	fault.UnknownPath:          "The schema does not allow a path.",
	fault.UnmappedValue:        "A value of an enum reaches a map that lacks it.",
	fault.UnsupportedFunction:  "A function is not built in.",
	fault.UnusedPatchSet:       "Nothing uses a patch set.",
	HookFailed:                 "A hook of a test fails, or may not run.",
	SnapshotDiffers:            "An example's result is not that in its snapshot.",
	UnusedField:                "A field of the XRD changes no output.",
}

// Meaning says in one sentence what the findings with a code have in common.
func Meaning(code fault.Code) string { return meanings[code] }

// CheckCode refuses a code that no finding has.
func CheckCode(code fault.Code) error {
	if meanings[code] != "" {
		return nil
	}
	var known []string
	for _, other := range slices.Sorted(maps.Keys(meanings)) {
		known = append(known, string(other))
	}
	hint := cmp.Or(spelling.Hint(string(code), slices.Values(known)), "; the codes are "+strings.Join(known, ", "))
	return fmt.Errorf("no finding has the code %q%s", code, hint)
}
