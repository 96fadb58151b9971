package reconcile

import (
	"slices"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Required is what a cluster holds beside the XR and its resources. It is checked and indexed once, however many
// renders share it. Goroutines may share it if its resources are frozen.
type Required struct {
	cluster    *pipeline.Cluster
	hasSecrets bool
	faults     []fault.Fault
}

// NewRequired takes the field requiredResources.
func NewRequired(resources []document.Value) *Required {
	var faults fault.List
	for i, resource := range resources {
		if err := checkTyped(resource); err != nil {
			faults.AddUnder("/requiredResources/"+strconv.Itoa(i), err)
		}
	}
	required := &Required{cluster: pipeline.NewCluster(resources), hasSecrets: slices.ContainsFunc(resources, isSecret)}
	if err := faults.Err(); err != nil {
		required.faults = fault.From(err).Faults
	}
	return required
}

// Err says which of the resources are no Kubernetes objects.
func (r *Required) Err() error {
	if r == nil || len(r.faults) == 0 {
		return nil
	}
	return &fault.Error{Code: fault.InvalidRequest, Faults: slices.Clone(r.faults)}
}
