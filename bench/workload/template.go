package workload

import (
	"fmt"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// template is a Go template that makes some resources, and then auto-ready.
func template(name string, resources int) Workload {
	database := readPart("database.yaml")
	network := readPart("network.yaml")
	subnet := Parse("{apiVersion: net.cloud.example.org/v1beta1, kind: Subnet}")

	var zones, observed []document.Value
	for i := range resources {
		name := document.NewString(fmt.Sprintf("subnet-%d", i))
		zone := network.Get("zone").With("name", document.NewString(fmt.Sprintf("Zone-%d", i)))
		zones = append(zones, zone)

		resource := subnet.With("metadata", database.Dig("observed", "metadata"))
		resource = resource.WithAt(object.NamePath, name)
		resource = resource.WithAt(document.Keys("metadata", "annotations", "crossplane.io/composition-resource-name"), name)
		resource = resource.WithAt(document.Keys("spec", "forProvider"), zone)
		observed = append(observed, resource.With("status", database.Dig("observed", "status")))
	}

	composition := database.Get("composition").WithAt(document.Keys("spec", "pipeline"), network.Get("pipeline"))
	composite := database.Get("composite").WithAt(document.Keys("spec", "parameters", "zones"), document.NewArray(zones...))
	return build(name, "/v1/render"+FunctionOnly,
		document.Field("composition", composition),
		document.Field("composite", composite),
		document.Field("observed", document.NewArray(observed...)))
}
