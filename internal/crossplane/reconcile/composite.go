package reconcile

import (
	"cmp"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

const compositeLabel = "crossplane.io/composite"

var (
	compositeLabelPath  = document.Keys("metadata", "labels", compositeLabel)
	secretReferencePath = document.Keys("spec", "writeConnectionSecretToRef")
)

// prepareComposite makes the XR of the request what the pipeline would find in a cluster.
func (r *reconcile) prepareComposite() error {
	if err := r.warnInsteadInStandIn(r.checkDefinition()); err != nil {
		return err
	}
	xr, err := r.admitComposite()
	if err := r.warnInsteadInStandIn(err); err != nil {
		return err
	}
	if c := r.composition; c.Kind != "" && !c.composes(xr) {
		return fault.Invalid(c.pointer+"/spec/compositeTypeRef", "the Composition is for %.80s of %.80s, and the XR is of another kind", c.Kind, c.APIVersion)
	}
	r.isNamed = r.sent.xrIsNamed
	r.givenUID = r.sent.xrUID
	if r.standIn == nil {
		r.setComposite(xr)
		return nil
	}
	xr, err = r.storeInStandIn()
	r.composite = r.withSecretReference(r.withIdentity(xr))
	return err
}

// checkDefinition fails if a cluster would never run the Composition with this XRD.
func (r *reconcile) checkDefinition() error {
	definition := r.Definition.Definition()
	if definition == nil {
		return nil
	}
	if err := definition.Refusal(); err != nil {
		return fault.Under("/definition", err)
	}
	return r.checkReferenceable()
}

func (r *reconcile) checkReferenceable() error {
	c := r.composition
	kind := r.Definition.Definition().Kind(c.Kind)
	if kind == nil || kind.Group != object.Group(c.APIVersion) || kind.IsReferenceable(c.APIVersion) {
		return nil
	}
	return fault.New(fault.SchemaViolation, c.pointer+"/spec/compositeTypeRef/apiVersion",
		"%.80s is not the XRD's referenceable version, so a cluster composes nothing with this Composition", c.APIVersion)
}

func (r *reconcile) setComposite(xr document.Value) {
	// Only Crossplane 2 has namespaced XRs, and it has no classic Compositions.
	isNamespaced := object.Namespace(xr) != "" && !r.composition.Classic
	r.crossplaneV2 = isNamespaced || xr.Dig("spec", "crossplane").Exists() || r.definesV2(xr)
	r.composite = r.withSecretReference(r.withIdentity(xr))
}

// admitComposite checks the XR only once its claim has been applied, which may put it right.
func (r *reconcile) admitComposite() (document.Value, error) {
	if !r.Claim.IsSet() {
		return r.admit(document.Value{}, r.Composite, "/composite")
	}
	if !r.Composite.IsSet() {
		return r.syncClaim(document.Value{})
	}
	if r.Composite.Get("kind").Str() != r.DefinedKind {
		return r.Composite, fault.Invalid("/composite/kind", "kind must be %.80s, which the definition defines", r.DefinedKind)
	}
	if isPaused(r.Claim) {
		r.claim = r.Claim
		return r.admit(document.Value{}, r.Composite, "/composite")
	}
	xr, err := r.syncClaim(r.asStored(r.Composite, "/composite"))
	if fault.IsStepFailure(err) { // the XRD explains a field of the wrong type better than the apply does
		_, violation := r.admit(document.Value{}, r.Composite, "/composite")
		err = cmp.Or(violation, err)
	}
	if err != nil {
		return xr, err
	}
	return r.admit(r.Composite, xr, "/composite")
}

func (r *reconcile) definesV2(xr document.Value) bool {
	spec, _ := r.Definition.Shape(object.TypeOf(xr)).Child(document.Key("spec"))
	crossplane, _ := spec.Child(document.Key("crossplane"))
	return slices.Contains(crossplane.Keys(), "resourceRefs")
}

// withIdentity gives an XR the name, uid and label that it would have by the time that it is composed.
func (r *reconcile) withIdentity(xr document.Value) document.Value {
	if object.Name(xr) == "" {
		xr = xr.WithAt(object.NamePath, document.NonEmptyString(generatedName(namePrefixOf(xr), seedOf(xr))))
	}
	if xr.At(object.UIDPath).Str() == "" {
		xr = xr.WithAt(object.UIDPath, document.NonEmptyString(cmp.Or(r.current.ownerUID(xr, r.depth), generatedUID(xr))))
	}
	if xr.At(compositeLabelPath).Str() == "" {
		xr = xr.WithAt(compositeLabelPath, xr.At(object.NamePath))
	}
	return xr
}

// withSecretReference follows the Composition's writeConnectionSecretsToNamespace.
func (r *reconcile) withSecretReference(xr document.Value) document.Value {
	if r.crossplaneV2 || r.composition.secretNamespace == "" || xr.At(secretReferencePath).IsSet() {
		return xr
	}
	return xr.WithAt(secretReferencePath,
		document.NewObject(document.Field("name", xr.At(object.UIDPath)), document.TextField("namespace", r.composition.secretNamespace)))
}
