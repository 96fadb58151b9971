package preview

import (
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// check refuses what crossplane render refuses and /v1/render lets pass.
func check(request service.RenderRequest) error {
	var faults fault.List
	faults.Add(checkVersion(request.Composite, request.Composition))
	faults.Add(checkSelector(request.Composite, request.Composition))
	for i, resource := range request.Observed {
		if reconcile.ResourceName(resource) == "" && !isTheXR(resource, request.Composite) {
			faults.Add(fault.Invalid("/observed/"+strconv.Itoa(i),
				"an observed resource needs the annotation crossplane.io/composition-resource-name; pass other resources with --required-resources"))
		}
	}
	return faults.Err()
}

// isTheXR finds the XR among the observed resources, where it is if those are the output of an earlier render.
func isTheXR(resource, xr document.Value) bool {
	return object.SameKind(resource, xr) && object.Name(resource) == object.Name(xr)
}

// checkVersion leaves an XR of another kind to the render, which says so.
func checkVersion(xr, composition document.Value) error {
	composed := composition.Dig("spec", "compositeTypeRef")
	wanted, _ := object.TypeOf(composed)
	if given, _ := object.TypeOf(xr); given == wanted || !object.SameKind(xr, composed) {
		return nil
	}
	return fault.Invalid("/composite/apiVersion", "the Composition is for %.80s, and the XR is of another version", wanted)
}

// checkSelector looks only where an XR of Crossplane 2 has its selector, as crossplane render does.
func checkSelector(xr, composition document.Value) error {
	selector := document.Keys("spec", "crossplane", "compositionSelector", "matchLabels")
	labels := composition.At(object.LabelsPath)
	var faults fault.List
	for key, wanted := range xr.At(selector).Members() {
		if !document.Equal(labels.Get(key), wanted) {
			mismatch := fault.Invalid("/composite"+selector.Pointer()+document.Keys(key).Pointer(),
				"the XR selects by the label %.80q, and the Composition does not have that value", key)
			faults.Add(mismatch.WithDetail(wanted.String()))
		}
	}
	return faults.Err()
}
