package autoready

import (
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

func TestHealthOfBuiltInKinds(t *testing.T) {
	const available = `conditions: [{type: Available, status: "True"}]`
	for _, c := range []struct{ kind, healthy, unhealthy string }{
		{"apiVersion: v1, kind: Service", `spec: {type: NodePort}`, `spec: {type: LoadBalancer}`},
		{"apiVersion: v1, kind: PersistentVolumeClaim", `status: {phase: Bound}`, `status: {phase: Lost}`},
		{"apiVersion: networking.k8s.io/v1, kind: Ingress", `status: {loadBalancer: {ingress: [{ip: a}]}}`, `status: {loadBalancer: {}}`},
		{
			"apiVersion: apps/v1, kind: Deployment",
			`status: {updatedReplicas: 1, availableReplicas: 1, ` + available + `}`,
			`spec: {replicas: 2}, status: {updatedReplicas: 2, availableReplicas: 1, ` + available + `}`,
		},
		{
			"apiVersion: apps/v1, kind: DaemonSet",
			`status: {desiredNumberScheduled: 2, numberReady: 2, updatedNumberScheduled: 2, numberAvailable: 2}`, `status: {}`,
		},
		{
			"apiVersion: apps/v1, kind: StatefulSet",
			`status: {readyReplicas: 1, currentReplicas: 1, currentRevision: a, updateRevision: a}`,
			`status: {readyReplicas: 1, currentReplicas: 1, currentRevision: a, updateRevision: b}`,
		},
		{"apiVersion: apps/v1, kind: ReplicaSet", `status: {availableReplicas: 1}`, `metadata: {generation: 2}, status: {availableReplicas: 1}`},
		{
			"apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler",
			`status: {conditions: [{type: ScalingActive, status: "True"}]}`, `status: {conditions: [{type: ScalingActive, status: "False"}]}`,
		},
		{
			"apiVersion: batch/v1, kind: Job", `status: {conditions: [{type: Complete, status: "True"}]}`,
			`status: {conditions: [{type: Failed, status: "True"}, {type: Complete, status: "True"}]}`,
		},
		{
			"apiVersion: batch/v1, kind: CronJob",
			`status: {lastScheduleTime: "2024-05-01T10:00:00Z", lastSuccessfulTime: "2024-05-01T10:00:05Z"}`,
			`status: {lastScheduleTime: "2024-05-01T11:00:00Z", lastSuccessfulTime: "2024-05-01T10:00:05Z"}`,
		},
	} {
		for fields, want := range map[string]bool{c.healthy: true, c.unhealthy: false} {
			if got := isHealthy(documenttest.Parse(t, "{"+c.kind+", "+fields+"}")); got != want {
				t.Errorf("{%s, %s} is healthy: %t, want %t", c.kind, fields, got, want)
			}
		}
	}
}
