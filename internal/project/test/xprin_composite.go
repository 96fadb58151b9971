package test

import (
	"cmp"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// compositeOfClaim converts a claim as xprin does, which needs no XRD. The end of the name is random there.
func compositeOfClaim(claim document.Value, kind string) document.Value {
	name := document.NewString(object.Name(claim))
	namespace := document.NewString(object.Namespace(claim))
	xr := document.NewDraft(document.NewObject(document.Field("apiVersion", claim.Get("apiVersion")), document.TextField("kind", kind)))
	xr.Set(object.NamePath, document.NewString(name.Str()+"-xxxxx"))
	xr.Set(object.AnnotationsPath, claim.At(object.AnnotationsPath))
	xr.Set(object.LabelsPath, claim.At(object.LabelsPath).Or(document.NewObject()).Without("crossplane.io/composite"))
	xr.Set(document.Keys("metadata", "labels", "crossplane.io/claim-name"), name)
	xr.Set(document.Keys("metadata", "labels", "crossplane.io/claim-namespace"), namespace)
	xr.Set(document.Keys("spec"), claim.Get("spec"))
	xr.Set(document.Keys("spec", "claimRef"), document.NewObject(
		document.Field("apiVersion", claim.Get("apiVersion")),
		document.Field("kind", claim.Get("kind")),
		document.Field("name", name),
		document.Field("namespace", namespace),
	))
	return xr.Value()
}

func (t *xprinTest) withConnectionSecret(xr document.Value) (document.Value, error) {
	const uid = "00000000-0000-4000-8000-000000000000" // random in xprin
	wanted := t.setting("patches", "connection-secret")
	name, nameErr := t.expand(t.setting("patches", "connection-secret-name"))
	namespace, namespaceErr := t.expand(t.setting("patches", "connection-secret-namespace"))
	switch {
	case !wanted.IsSet() && name+namespace != "":
		return xr, faultAt(t.Field("patches"), "the name or namespace of a connection secret needs connection-secret: true")
	case !wanted.IsTrue():
		return xr, nil
	}
	reference := document.NewObject(document.TextField("name", cmp.Or(name, uid)), document.TextField("namespace", cmp.Or(namespace, "default")))
	xr = xr.WithAt(object.UIDPath, document.NewString(uid))
	return xr.WithAt(document.Keys("spec", "writeConnectionSecretToRef"), reference), cmp.Or(nameErr, namespaceErr)
}
