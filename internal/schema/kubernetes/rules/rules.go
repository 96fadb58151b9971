// Package rules has the rules that people trip on, of those by which an API server validates ConfigMaps, Secrets,
// Services, workloads and PersistentVolumeClaims. It never refuses what the server takes.
package rules

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/builtin"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/kube/stored"
	"github.com/patchbay-dev/patchbay/internal/schema/report"
)

var byKind = map[string]func(obj field, old document.Value){
	"v1 ConfigMap":             checkConfigMap,
	"v1 Secret":                checkSecret,
	"v1 Service":               checkService,
	"v1 PersistentVolumeClaim": checkClaim,
	"v1 Pod":                   checkPod,
	"apps/v1 Deployment":       checkDeployment,
	"apps/v1 ReplicaSet":       checkReplicaSet,
	"apps/v1 DaemonSet":        checkReplicaSet,
	"apps/v1 StatefulSet":      checkStatefulSet,
	"batch/v1 Job":             checkJob,
	"batch/v1 CronJob":         checkCronJob,
}

// Check returns the rules that an object breaks. Its fields must have the right types. If old exists, the object
// takes its place.
func Check(old, obj document.Value) []report.Violation {
	var violations []report.Violation
	apiVersion, kind := object.TypeOf(obj)
	if key, reason := builtin.Unserved(apiVersion, kind); key != "" {
		return []report.Violation{{Path: document.Keys(key), Message: reason}}
	}
	if check := byKind[apiVersion+" "+kind]; check != nil {
		check(field{Value: obj, violations: &violations}, old)
	}
	for _, path := range stored.ImmutableChanges(old, obj) {
		violations = append(violations, report.Violation{Path: path, Message: "may not change once the " + kind + " exists"})
	}
	return violations
}
