package provider

import (
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// withKubernetesFields adds what Kubernetes' own controllers report of a built-in kind that is healthy.
func withKubernetesFields(obj document.Value) document.Value {
	status := document.NewDraft(document.NewObject())
	set := func(value document.Value, keys ...string) {
		for _, key := range keys {
			status.Set(document.Keys(key), value)
		}
	}
	conditions := func(conditionType string) {
		set(document.NewArray(condition(conditionType, conditionType)), "conditions")
	}
	address := document.NewObject(document.TextField("ip", "192.0.2.1"), document.TextField("hostname", mark+".example.org"))
	loadBalancer := document.NewObject(document.Field("ingress", document.NewArray(address)))
	replicas := obj.Dig("spec", "replicas").Or(document.NewInt(1))
	generation := obj.Dig("metadata", "generation")

	apiVersion, kind := object.TypeOf(obj)
	switch object.Group(apiVersion) + "/" + kind {
	case "apps/Deployment", "apps/ReplicaSet":
		set(replicas, "replicas", "readyReplicas", "updatedReplicas", "availableReplicas")
		set(generation, "observedGeneration")
		conditions("Available")
	case "apps/StatefulSet":
		set(replicas, "replicas", "readyReplicas", "updatedReplicas", "availableReplicas", "currentReplicas")
		set(generation, "observedGeneration")
		set(document.NewString(mark), "currentRevision", "updateRevision")
	case "apps/DaemonSet":
		set(replicas, "desiredNumberScheduled", "numberReady", "updatedNumberScheduled", "numberAvailable")
	case "batch/Job":
		set(document.NewInt(1), "succeeded")
		conditions("Complete")
	case "/PersistentVolumeClaim":
		set(document.NewString("Bound"), "phase")
	case "networking.k8s.io/Ingress":
		set(loadBalancer, "loadBalancer")
	case "/Service":
		obj = obj.WithAt(document.Keys("spec", "clusterIP"), obj.Dig("spec", "clusterIP").Or(address.Get("ip")))
		if obj.Dig("spec", "type").Str() == "LoadBalancer" {
			set(loadBalancer, "loadBalancer")
		}
	default:
		return obj
	}
	return obj.With("status", pipeline.WithDefaults(obj.Get("status"), status.Value()))
}
