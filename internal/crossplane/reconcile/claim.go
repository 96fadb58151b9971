package reconcile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

const (
	claimNameLabel      = "crossplane.io/claim-name"
	claimNamespaceLabel = "crossplane.io/claim-namespace"
)

var (
	resourceRefPath  = document.Keys("spec", "resourceRef")
	claimRefPath     = document.Keys("spec", "claimRef")
	revisionRefPath  = document.Keys("spec", "compositionRevisionRef")
	externalNamePath = document.Keys("metadata", "annotations", "crossplane.io/external-name")
)

// These fields of a claim's spec stay behind: they are the claim's own, or only the XR's controller may set them.
var unsyncedSpecFields = []string{
	"compositeDeletePolicy", "resourceRef", "writeConnectionSecretToRef", "publishConnectionDetailsTo",
	"claimRef", "resourceRefs", "compositionRevisionRef", "crossplane",
}

// syncClaim binds the claim, and returns the XR with the claim applied to it. composite is Absent if there is none yet.
func (r *reconcile) syncClaim(composite document.Value) (document.Value, error) {
	claim, err := r.admit(document.Value{}, r.Claim, "/claim")
	if err != nil {
		return composite, err
	}
	if err := r.checkBinding(claim, composite); err != nil {
		return composite, err
	}
	identity := r.compositeIdentity(claim, composite)
	r.claim = bindClaim(claim, composite).WithAt(resourceRefPath, referenceTo(identity))
	config := configFromClaim(r.claim, identity, composite)
	applied, err := apply.ServerSide(r.budget, apply.Request{
		Live: composite, Config: config, Manager: claimManager, Force: true, Custom: r.Definition.Custom(config),
	})
	if applied.ManagedFieldsMissing {
		r.warnOfManagedFields("/composite", "the XR")
	}
	return applied.Object, fault.Under("/claim", fault.About("applying the claim to the XR", err))
}

func (r *reconcile) checkBinding(claim, composite document.Value) error {
	name := object.Name(composite)
	bound := claim.At(resourceRefPath).Get("name").Str()
	boundBy := composite.At(claimRefPath)
	switch {
	case claim.Get("kind").Str() == r.DefinedKind:
		return fault.Invalid("/claim/kind", "this is the kind of the XR, not of its claim; send it as composite")
	case object.Name(claim) == "":
		return fault.Invalid("/claim/metadata/name", "a claim must have a name")
	case bound != "" && name != "" && bound != name:
		return fault.Invalid("/claim/spec/resourceRef/name", "the claim is bound to another XR than the composite that was sent")
	case boundBy.Len() > 0 && !document.Equal(object.NameAndNamespace(boundBy), object.NameAndNamespace(claim.Get("metadata"))):
		return fault.Invalid("/composite/spec/claimRef", "the XR is bound to another claim than the one that was sent")
	default:
		return nil
	}
}

func (r *reconcile) compositeIdentity(claim, composite document.Value) document.Value {
	name := cmp.Or(object.Name(composite), claim.At(resourceRefPath).Get("name").Str(),
		generatedName(object.Name(claim)+"-", seedOf(claim)))
	apiVersion := cmp.Or(composite.Get("apiVersion").Str(), claim.Get("apiVersion").Str())
	typed := document.NewObject(document.TextField("apiVersion", apiVersion), document.TextField("kind", r.DefinedKind))
	return typed.WithAt(object.NamePath, document.NonEmptyString(name))
}

// bindClaim copies back what Crossplane lets an XR decide for its claim.
func bindClaim(claim, composite document.Value) document.Value {
	if name := composite.At(externalNamePath); name.Str() != "" {
		claim = claim.WithAt(externalNamePath, name)
	}
	for _, field := range []string{"compositionRef", "compositionRevisionSelector"} {
		path := document.Keys("spec", field)
		if composite.At(path).IsSet() && !claim.At(path).IsSet() {
			claim = claim.WithAt(path, composite.At(path))
		}
	}
	if revision := composite.At(revisionRefPath); revision.IsSet() && updatePolicy(composite) == "Automatic" {
		claim = claim.WithAt(revisionRefPath, revision)
	}
	return claim
}

func updatePolicy(obj document.Value) string {
	return obj.Dig("spec", "compositionUpdatePolicy").Str()
}

// configFromClaim is what the claim's controller applies to the XR.
func configFromClaim(claim, identity, composite document.Value) document.Value {
	config := document.NewDraft(identity)
	if annotations := object.Filter(claim.At(object.AnnotationsPath), isPropagated); annotations.Len() > 0 {
		config.Set(object.AnnotationsPath, annotations)
	}
	labels := object.Filter(claim.At(object.LabelsPath), isPropagated)
	labels = labels.With(claimNameLabel, claim.At(object.NamePath))
	labels = labels.With(claimNamespaceLabel, claim.At(object.NamespacePath))
	config.Set(object.LabelsPath, labels)
	isSynced := func(key string) bool { return !slices.Contains(unsyncedSpecFields, key) }
	config.Set(document.Keys("spec"), object.Filter(claim.Get("spec"), isSynced))
	if cmp.Or(updatePolicy(claim), updatePolicy(composite)) == "Manual" {
		config.Set(revisionRefPath, claim.At(revisionRefPath))
	}
	config.Set(claimRefPath, referenceTo(claim))
	return config.Value()
}

// isPropagated reports whether a label or annotation passes from a claim to its XR. Kubernetes's own do not.
func isPropagated(key string) bool {
	domain, _, _ := strings.Cut(key, "/")
	return !strings.HasSuffix(domain, "kubernetes.io") && !strings.HasSuffix(domain, "k8s.io")
}

// withCompositeStatus gives a claim the XR's status, but for the parts of it that Crossplane keeps for each.
func withCompositeStatus(claim, composite document.Value) document.Value {
	if isPaused(claim) {
		return claim.WithAt(object.ConditionsPath, mergeConditions(claim.At(object.ConditionsPath), paused()))
	}
	ready := waiting()
	if isDeleting(claim) {
		ready = deleting()
	} else if object.HasCondition(composite, "Ready") {
		ready = available()
	}
	conditions := []document.Value{synced(), ready}
	shared := document.NewSet(composite.Dig("status", "claimConditionTypes").Items())
	for _, c := range composite.At(object.ConditionsPath).Items() {
		if shared.Has(c.Get("type")) {
			conditions = append(conditions, c)
		}
	}
	status := composite.Get("status").Without("claimConditionTypes")
	status = status.With("connectionDetails", claim.Dig("status", "connectionDetails"))
	status = status.With("conditions", mergeConditions(claim.At(object.ConditionsPath), conditions...))
	return claim.With("status", status)
}
