package wire

import (
	"context"
	"encoding/base64"
	"errors"
	"math"
	"strings"
	"unicode"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/service/held"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Review answers an AdmissionReview with one. Unless it is to enforce the Spec, it only says what it would do.
func Review(spec *held.Spec, enforce bool) Operation {
	return func(ctx context.Context, s *service.Service, body document.Value, query Query) (Reply, error) {
		if err := apispec.CheckEnvelope(s.Limits(), "AdmissionRequest", body); err != nil {
			return Reply{}, err
		}
		if spec.Fixed.Target.Exists() {
			return Reply{}, fault.Invalid("", "the Spec fixes its target, so it cannot review an object")
		}
		r := review{uid: body.Dig("request", "uid").Str(), spec: spec.Name, withValues: query.Level() == trace.Full}
		result, err := spec.Review(ctx, body.Get("request"), query.Options)
		if err == nil && result != nil {
			err = r.allow(limit.NewBudget(ctx, s.Limits()), result)
		}
		if fault.EndsRequest(err) && fault.From(err).Code != fault.LimitExceeded {
			return Reply{}, err // it says nothing of the object, so the webhook's failurePolicy decides
		}
		if err != nil {
			r.deny(err)
		}
		if !enforce {
			r.onlyWarn()
		}
		return Reply{Write: r.write, Trace: r.trace}, nil
	}
}

// review is the response to an admission request.
type review struct {
	uid, spec  string
	withValues bool

	changes  *compare.Delta // nil if nothing changes
	denial   string
	warnings []string
	trace    *trace.Trace
}

func (r *review) allow(budget *limit.Budget, result *patch.Result) error {
	r.trace = result.Trace
	for _, warning := range result.Trace.Diagnostics.Warnings() {
		r.warn(warning.Text(r.withValues))
	}
	changes, err := compare.Options{Budget: budget}.Compare(result.Original, result.Target)
	if err == nil && !changes.Equal() {
		r.changes = changes
	}
	return err
}

func (r *review) deny(err error) {
	if failed, ok := errors.AsType[*service.RunError](err); ok {
		r.trace = failed.Trace
	}
	failure := fault.From(err)
	var reasons []string
	for _, f := range failure.Faults {
		reasons = append(reasons, f.Text(r.withValues))
	}
	r.denial = strings.Join(reasons, "; ")
}

// onlyWarn turns what the review would do into warnings.
func (r *review) onlyWarn() {
	if r.denial != "" {
		r.warn("would deny this: " + r.denial)
	}
	if r.changes != nil {
		const mostNamed = 10
		var named []string
		for change := range r.changes.Changes() {
			if len(named) == mostNamed {
				named = append(named, "and more")
				break
			}
			named = append(named, string(change.Op)+" "+change.Field)
		}
		r.warn("would " + strings.Join(named, ", "))
	}
	r.denial = ""
	r.changes = nil
}

// warn keeps a warning to one line, since an API server drops one that has a control character.
func (r *review) warn(text string) {
	r.warnings = append(r.warnings, r.spec+": "+strings.Join(strings.FieldsFunc(text, unicode.IsControl), " "))
}

func (r *review) write(w *document.Writer) {
	w.Open('{').Key("apiVersion").Word("admission.k8s.io/v1").Key("kind").Word("AdmissionReview")
	w.Key("response").Open('{').Key("uid").String(r.uid).Key("allowed").Bool(r.denial == "")
	if r.denial != "" {
		const forbidden = 403
		w.Key("status").Open('{').Key("code").Int(forbidden).Key("reason").Word("Forbidden").Key("message").String(r.denial).Close('}')
	}
	if r.changes != nil {
		operations := document.NewWriter(nil, math.MaxInt) // no larger than the documents, which the limits have bounded
		r.changes.WriteJSONPatch(operations, false)
		w.Key("patchType").Word("JSONPatch").Key("patch").Word(base64.StdEncoding.EncodeToString(operations.Bytes()))
	}
	w.OptionalValue("warnings", document.NewTextList(r.warnings))
	w.Close('}').Close('}')
}
