package patchtransform

import (
	"cmp"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
)

// ReadinessCheck is one test that an observed resource must pass to be ready.
type ReadinessCheck struct {
	Pointer string
	Path    *fieldpath.Path // nil unless the check looks at a field
	Want    document.Value  // what that field must hold; Absent if anything will do

	conditionType, conditionStatus string
	badPath                        error
}

type readinessSettings struct {
	Type           string  `json:"type"`
	FieldPath      *string `json:"fieldPath"    validate:"required_if=Type NonEmpty,required_if=Type MatchString,required_if=Type MatchInteger,required_if=Type MatchTrue,required_if=Type MatchFalse"`
	MatchString    *string `json:"matchString"  validate:"required_if=Type MatchString"`
	MatchInteger   *int64  `json:"matchInteger" validate:"required_if=Type MatchInteger"`
	MatchCondition struct {
		Type   string `json:"type"`
		Status string `json:"status"`
	} `json:"matchCondition"`
}

func compileReadinessCheck(budget *limit.Budget, spec document.Value, pointer string) (ReadinessCheck, error) {
	var s readinessSettings
	check := ReadinessCheck{Pointer: pointer}
	if err := bind.Struct(spec, &s); err != nil {
		return check, err
	}
	switch s.Type {
	case "None":
		return check, nil
	case "MatchCondition":
		check.conditionType = cmp.Or(s.MatchCondition.Type, "Ready")
		check.conditionStatus = cmp.Or(s.MatchCondition.Status, "True")
		return check, nil
	case "MatchString":
		check.Want = document.NewString(*s.MatchString)
	case "MatchInteger":
		check.Want = document.NewInt(*s.MatchInteger)
	case "MatchTrue", "MatchFalse":
		check.Want = document.NewBool(s.Type == "MatchTrue")
	}
	check.Path, check.badPath = parsePath(budget, s.FieldPath)
	if fault.EndsRequest(check.badPath) {
		return check, check.badPath
	}
	return check, nil
}

// parsePath returns no path for a text that is none, or is nil.
func parsePath(budget *limit.Budget, text *string) (*fieldpath.Path, error) {
	if text == nil {
		return nil, nil
	}
	path, err := fieldpath.Parse(*text, budget.Limits)
	if err != nil {
		return nil, err
	}
	return &path, nil
}

// isReady runs a template's checks. As in Crossplane, one that cannot be run is a warning and not a failure.
func (r *run) isReady(t *Template, observed document.Value) (bool, error) {
	if len(t.ReadinessChecks) == 0 {
		return object.HasCondition(observed, "Ready"), r.Budget.Work(observed.Size())
	}
	for i := range t.ReadinessChecks {
		check := &t.ReadinessChecks[i]
		passed, err := check.passes(r.Budget, observed)
		if fault.IsStepFailure(err) {
			reason := fault.From(err).Faults[0].Message
			r.warn(fault.ReadinessUnknown, check.Pointer, "resource %.80q counts as not ready: %s", t.Name, reason)
			r.response.AddResult(pipeline.SeverityWarning, "cannot check readiness of composed resource %q: %s", t.Name, reason)
			return false, nil
		}
		if !passed || err != nil {
			return false, err
		}
	}
	return true, nil
}

func (c *ReadinessCheck) passes(budget *limit.Budget, observed document.Value) (bool, error) {
	if c.conditionType != "" {
		return object.ConditionStatus(observed, c.conditionType) == c.conditionStatus, budget.Work(observed.Size())
	}
	if c.badPath != nil {
		return false, fault.Failed("%v", c.badPath)
	}
	if c.Path == nil {
		return true, nil
	}
	lookup, err := c.Path.Read(budget, observed)
	found := lookup.Value
	switch {
	case !found.Exists() || !c.Want.Exists():
		return found.Exists(), err
	case found.Kind() != c.Want.Kind() && (c.Want.Kind() != document.Integer || !isWhole(found)):
		return false, fault.Failed("%s is %s, not %s", c.Path, found.Kind(), c.Want.Kind())
	default:
		return document.Equal(found, c.Want), nil
	}
}

func isWhole(v document.Value) bool {
	if !v.IsNumber() {
		return false
	}
	_, err := strconv.ParseInt(v.Decimal(), 10, 64)
	return err == nil
}
