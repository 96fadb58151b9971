package reconcile

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/kube/builtin"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/kube/stored"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// admitResource returns the object that a cluster would store, or gives the resource its errors. It meets the
// checks in the order in which a cluster makes them, and goes on after a refusal so as to tell of all.
func (r *reconcile) admitResource(a *application) (document.Value, error) {
	var refused refusals
	refused.checkCrossplaneName(a.config)
	r.checkOwnController(&refused, a)
	if r.isInStandIn() && len(refused) > 0 {
		r.standIn.Fails = true
	}
	r.checkClusterScope(&refused, a)
	r.checkKind(&refused, a)
	r.refuse(a, stopsEverything, refused.addTo(nil, a.config, a.writerOf))

	refused = nil
	sent := a.config
	if !r.composition.Classic {
		sent = sent.With("status", a.Desired.Get("status"))
		refused.checkDeclared(a.definition, sent, "the kind")
	}
	if a.Unchecked && !r.composition.Classic {
		refused.checkMetadataKeys(sent)
	}
	a.addErrors(stopsApplying, r.withoutMadeUp(refused.addTo(nil, sent, a.writerOf), a.Desired, a.OriginOf, r.hasMadeUpKey))

	refused = nil
	r.checkNamespace(&refused, a)
	refused.checkServed(sent, kindOf(a.definition, sent))
	r.refuse(a, stopsApplying, refused.addTo(nil, sent, a.writerOf))

	config := a.definition.Prune(a.config, func(document.Path, *schema.Shape) {})
	obj, applyErr := r.apply(a, config)
	if applyErr == nil && sent.Get("status").IsSet() && len(a.Errors) == 0 { // it is not stored, but its types must be right
		status := identityOf(sent).With("status", sent.Get("status"))
		_, applyErr = apply.ServerSide(r.budget, apply.Request{Config: status, Manager: r.result.owner.manager, Custom: a.definition.Custom(sent)})
	}
	if applyErr != nil && !fault.IsStepFailure(applyErr) {
		return obj, applyErr
	}
	obj = stored.Form(a.live, obj.Or(config))
	faults, err := r.invalidFields(a, obj)
	if applyErr == nil {
		r.refuse(a, harmsItself, faults)
		return obj, err
	}
	if len(faults) == 0 { // a CRD explains a refusal better than a failed apply does
		faults = fault.From(applyErr).Faults
	}
	r.refuse(a, stopsApplying, faults)
	return obj, err
}

// refuse takes the faults of a resource's values.
func (r *reconcile) refuse(a *application, h harm, faults []fault.Fault) {
	a.addErrors(h, r.withoutMadeUp(faults, a.Desired, a.OriginOf, r.hasMadeUpValue))
}

// addErrors adds those about fields that have none yet.
func (a *application) addErrors(h harm, faults []fault.Fault) {
	earlier := a.Errors
	for _, f := range faults {
		if !slices.ContainsFunc(earlier, func(other fault.Fault) bool { return other.Pointer == f.Pointer }) {
			a.Errors = append(a.Errors, f)
			a.harm = max(a.harm, h)
		}
	}
}

// invalidFields returns why the API server would find an object invalid.
func (r *reconcile) invalidFields(a *application, obj document.Value) (faults []fault.Fault, err error) {
	if a.definition != nil {
		faults, err = r.violations(a.definition, a.live.Without("status"), obj.Without("status"), a.writerOf)
	}
	var refused refusals
	refused.checkMetadata(obj)
	refused.checkDefined(obj, kindOf(a.definition, obj))
	if r.hasOtherController(a.adopted) {
		refused.add(object.NamePath, "is that of an object which has another controller, of kind %.80s", object.Kind(object.Controller(a.adopted)))
	}
	return refused.addTo(faults, obj, a.writerOf), err
}

// checkDeclared refuses what server-side apply does: it prunes nothing.
func (list *refusals) checkDeclared(s *schema.Schema, obj document.Value, schemaName string) {
	s.Prune(obj, func(path document.Path, parent *schema.Shape) {
		if len(*list) < fault.MaxFaults {
			list.add(slices.Clone(path), "is not declared by %s%s", schemaName, spelling.Hint(path[len(path)-1].Key, slices.Values(parent.Keys())))
		}
	})
}

// checkOwnController holds a resource to the rule that an object has one controller, which must be the XR.
func (r *reconcile) checkOwnController(list *refusals, a *application) {
	for i, reference := range a.Desired.At(object.OwnersPath).Items() {
		if reference.Get("controller").IsTrue() && !document.Equal(reference.Get("uid"), r.composite.At(object.UIDPath)) {
			list.add(append(slices.Clip(object.OwnersPath), document.Index(i)), "names a controller, and only the XR may be that")
		}
	}
}

// checkKind refuses a kind that its group lacks. The CRDs at hand may be only some of a group's, so there it takes
// a slip of the pen.
func (r *reconcile) checkKind(list *refusals, a *application) {
	apiVersion, kind := object.TypeOf(a.config)
	if key, reason := builtin.Unserved(apiVersion, kind); key != "" && a.definition.Definition() == nil {
		list.add(document.Keys(key), "%s", reason)
		return
	}
	if definition := a.definition.Definition(); definition != nil && definition.Refusal() != nil {
		list.add(object.KindPath, "does not exist, since %s", fault.From(definition.Refusal()).Faults[0].Message)
	}
	if !a.Unchecked {
		return
	}
	group := object.Group(apiVersion)
	known := r.KindsIn(group)
	if i := slices.IndexFunc(known, func(other string) bool { return isSlipFor(kind, other) }); i >= 0 {
		list.add(object.KindPath, "is not one that its group has; did you mean %s?", known[i])
	} else if _, isBuiltIn := builtinGroups[group]; isBuiltIn && group != "" && group != "apiextensions.k8s.io" {
		list.add(object.KindPath, "is not one that Kubernetes has in this group and version")
	}
}

// isSlipFor is stricter than LooksAlike, since one group may have Role and Rule, or Route and Router.
func isSlipFor(kind, known string) bool {
	if !spelling.LooksAlike(kind, known) {
		return false
	}
	a, b := strings.ToLower(kind), strings.ToLower(known)
	if len(a) == len(b) {
		return slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
	}
	return a == b+"s" || !strings.HasPrefix(a, b) && !strings.HasPrefix(b, a)
}
