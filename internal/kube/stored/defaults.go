package stored

// defaults has, as JSON, what the server puts in a struct's field that is left blank. An apply replaces an atomic list
// or struct whole, so without these the defaults inside one would seem to be removed each time.
var defaults = map[string]string{
	"PodSpec.dnsPolicy":                     `"ClusterFirst"`,
	"PodSpec.restartPolicy":                 `"Always"`,
	"PodSpec.schedulerName":                 `"default-scheduler"`,
	"PodSpec.securityContext":               `{}`,
	"PodSpec.terminationGracePeriodSeconds": `30`,

	"Container.terminationMessagePath":   `"/dev/termination-log"`,
	"Container.terminationMessagePolicy": `"File"`,
	"ContainerPort.protocol":             `"TCP"`,
	"HTTPGetAction.path":                 `"/"`,
	"HTTPGetAction.scheme":               `"HTTP"`,
	"Probe.failureThreshold":             `3`,
	"Probe.periodSeconds":                `10`,
	"Probe.successThreshold":             `1`,
	"Probe.timeoutSeconds":               `1`,
	"ObjectFieldSelector.apiVersion":     `"v1"`,
	"ResourceFieldSelector.divisor":      `"0"`,

	"ConfigMapVolumeSource.defaultMode":               `420`,
	"DownwardAPIVolumeSource.defaultMode":             `420`,
	"ProjectedVolumeSource.defaultMode":               `420`,
	"SecretVolumeSource.defaultMode":                  `420`,
	"ServiceAccountTokenProjection.expirationSeconds": `3600`,

	"DeploymentSpec.replicas":             `1`,
	"StatefulSetSpec.replicas":            `1`,
	"StatefulSetSpec.podManagementPolicy": `"OrderedReady"`,
	"JobSpec.completions":                 `1`,
	"JobSpec.completionMode":              `"NonIndexed"`,

	"PodFailurePolicyOnPodConditionsPattern.status": `"True"`,

	// As an item of volumeClaimTemplates.
	"PersistentVolumeClaim.apiVersion":     `"v1"`,
	"PersistentVolumeClaim.kind":           `"PersistentVolumeClaim"`,
	"PersistentVolumeClaimSpec.volumeMode": `"Filesystem"`,
	"PersistentVolumeClaimStatus.phase":    `"Pending"`,

	"Secret.type":                 `"Opaque"`,
	"ServiceSpec.type":            `"ClusterIP"`,
	"ServiceSpec.sessionAffinity": `"None"`,
	"ServicePort.protocol":        `"TCP"`,
	"NetworkPolicyPort.protocol":  `"TCP"`,
	"RoleRef.apiGroup":            `"rbac.authorization.k8s.io"`,
	"Subject.apiGroup":            `"rbac.authorization.k8s.io"`,
}

var allocated = map[string]bool{"ServiceSpec.clusterIP": true, "ServiceSpec.clusterIPs": true, "ServicePort.nodePort": true}
