package autoready

import (
	"slices"
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// healthChecks are the function's rules for the built-in kinds, most of which have no Ready condition.
var healthChecks = map[[2]string]func(document.Value) bool{
	{"v1", "ConfigMap"}:                           document.Value.Exists,
	{"v1", "Namespace"}:                           document.Value.Exists,
	{"v1", "Secret"}:                              document.Value.Exists,
	{"v1", "ServiceAccount"}:                      document.Value.Exists,
	{"v1", "PersistentVolumeClaim"}:               inPhase("Bound"),
	{"v1", "Pod"}:                                 inPhase("Succeeded"),
	{"v1", "Service"}:                             serviceIsHealthy,
	{"apps/v1", "DaemonSet"}:                      daemonSetIsHealthy,
	{"apps/v1", "Deployment"}:                     deploymentIsHealthy,
	{"apps/v1", "ReplicaSet"}:                     replicaSetIsHealthy,
	{"apps/v1", "StatefulSet"}:                    statefulSetIsHealthy,
	{"autoscaling/v2", "HorizontalPodAutoscaler"}: autoscalerIsHealthy,
	{"batch/v1", "CronJob"}:                       cronJobIsHealthy,
	{"batch/v1", "Job"}:                           jobIsHealthy,
	{"networking.k8s.io/v1", "Ingress"}:           hasLoadBalancer,
}

func isHealthy(obj document.Value) bool {
	apiVersion, kind := object.TypeOf(obj)
	check, known := healthChecks[[2]string{apiVersion, kind}]
	return known && check(obj)
}

func inPhase(phase string) func(document.Value) bool {
	return func(obj document.Value) bool { return obj.Dig("status", "phase").Str() == phase }
}

func hasLoadBalancer(obj document.Value) bool {
	return obj.Dig("status", "loadBalancer", "ingress").Len() > 0
}

func serviceIsHealthy(service document.Value) bool {
	return service.Dig("spec", "type").Str() != "LoadBalancer" || hasLoadBalancer(service)
}

func wantedReplicas(workload document.Value) document.Value {
	if replicas := workload.Dig("spec", "replicas"); replicas.IsNumber() {
		return replicas
	}
	return document.NewInt(1)
}

// statusCounts reports whether each of some status fields is there and has reached a count.
func statusCounts(workload, count document.Value, fields ...string) bool {
	return count.IsNumber() && !slices.ContainsFunc(fields, func(field string) bool {
		return !document.Equal(workload.Dig("status", field), count)
	})
}

func daemonSetIsHealthy(set document.Value) bool {
	return statusCounts(set, set.Dig("status", "desiredNumberScheduled"), "numberReady", "updatedNumberScheduled", "numberAvailable")
}

func deploymentIsHealthy(deployment document.Value) bool {
	return statusCounts(deployment, wantedReplicas(deployment), "updatedReplicas", "availableReplicas") && object.HasCondition(deployment, "Available")
}

func statefulSetIsHealthy(set document.Value) bool {
	revision := set.Dig("status", "currentRevision")
	return statusCounts(set, wantedReplicas(set), "readyReplicas", "currentReplicas") &&
		revision.IsSet() && document.Equal(revision, set.Dig("status", "updateRevision"))
}

func replicaSetIsHealthy(set document.Value) bool {
	return set.Dig("status", "observedGeneration").Float() >= set.Dig("metadata", "generation").Float() &&
		set.Dig("status", "availableReplicas").Float() >= wantedReplicas(set).Float() && !object.HasCondition(set, "ReplicaFailure")
}

var (
	jobVerdicts        = map[string]bool{"Complete": true, "Failed": false, "Suspended": false}
	autoscalerVerdicts = map[string]bool{
		"ScalingActive": true, "ScalingLimited": true,
		"FailedGetScale": false, "FailedUpdateScale": false, "FailedGetResourceMetric": false, "InvalidSelector": false,
	}
)

func jobIsHealthy(job document.Value) bool { return firstVerdict(job, jobVerdicts) }

func autoscalerIsHealthy(autoscaler document.Value) bool {
	return firstVerdict(autoscaler, autoscalerVerdicts)
}

// firstVerdict lets the first true condition that has a verdict decide.
func firstVerdict(obj document.Value, verdicts map[string]bool) bool {
	for _, c := range obj.At(object.ConditionsPath).Items() {
		if verdict, decides := verdicts[c.Get("type").Str()]; decides && c.Get("status").Str() == "True" {
			return verdict
		}
	}
	return false
}

func cronJobIsHealthy(job document.Value) bool {
	if job.Dig("spec", "suspend").IsTrue() {
		return true
	}
	scheduled, err := time.Parse(time.RFC3339, job.Dig("status", "lastScheduleTime").Str())
	if err != nil {
		return false
	}
	succeeded, err := time.Parse(time.RFC3339, job.Dig("status", "lastSuccessfulTime").Str())
	return job.Dig("status", "active").Len() > 0 || err == nil && !succeeded.Before(scheduled)
}
