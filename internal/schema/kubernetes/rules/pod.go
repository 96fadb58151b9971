package rules

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/stored"
)

func checkPod(obj field, _ document.Value) {
	obj.get("spec", "restartPolicy").oneOf("Always", "OnFailure", "Never")
	checkPodSpec(obj.get("spec"), map[string]bool{})
}

// checkTemplate takes the volumes that its owner adds to each pod.
func checkTemplate(template field, volumes map[string]bool) {
	template.get("metadata", "labels").areLabels()
	checkPodSpec(template.get("spec"), volumes)
}

func checkPodSpec(spec field, volumes map[string]bool) {
	own := map[string]bool{}
	for volume := range spec.get("volumes").each() {
		checkVolume(volume, own)
		volumes[volume.Get("name").Str()] = true
	}
	names := map[string]bool{}
	for _, containers := range []field{spec.get("containers").required(), spec.get("initContainers")} {
		for container := range containers.each() {
			container.get("name").required().is(dnsLabel).unique(names)
			checkContainer(container)
			checkMounts(container.get("volumeMounts"), volumes)
		}
	}
	spec.get("serviceAccountName").is(dnsSubdomain)
	spec.get("nodeSelector").areLabels()
	spec.get("dnsPolicy").oneOf("ClusterFirst", "ClusterFirstWithHostNet", "Default", "None")
	for toleration := range spec.get("tolerations").each() {
		toleration.get("effect").oneOf("NoSchedule", "PreferNoSchedule", "NoExecute")
		if value := toleration.get("value"); !value.isBlank() && toleration.Get("operator").Str() == "Exists" {
			value.fail("must be empty where the operator is Exists")
		}
	}
}

func checkVolume(volume field, names map[string]bool) {
	volume.get("name").required().is(dnsLabel).unique(names)
	if volume.countSet("name") > 1 {
		volume.fail("may have only one source")
	}
	for _, needed := range [][]string{{"configMap", "name"}, {"secret", "secretName"}, {"persistentVolumeClaim", "claimName"}} {
		if volume.Get(needed[0]).IsSet() {
			volume.get(needed...).required()
		}
	}
}

func checkMounts(mounts field, volumes map[string]bool) {
	for mount := range mounts.each() {
		mount.get("mountPath").required()
		if name := mount.get("name").required(); !name.isBlank() && !volumes[name.Str()] {
			name.fail("names no volume of the pod")
		}
	}
}

func checkContainer(container field) {
	container.get("image").required()
	container.get("imagePullPolicy").oneOf("Always", "IfNotPresent", "Never")
	names := map[string]bool{}
	for port := range container.get("ports").each() {
		port.get("name").is(portName).unique(names)
		port.get("containerPort").required().isPort()
		port.get("protocol").isProtocol()
	}
	for variable := range container.get("env").each() {
		checkVariable(variable)
	}
	checkResources(container.get("resources"))
	for _, name := range []string{"livenessProbe", "readinessProbe", "startupProbe"} {
		if probe := container.get(name); probe.IsSet() {
			checkProbe(probe)
		}
	}
}

func checkVariable(variable field) {
	variable.get("name").required()
	from := variable.get("valueFrom")
	switch {
	case !from.IsSet():
	case !variable.get("value").isBlank():
		from.fail("may not stand beside value")
	case from.countSet() != 1:
		from.fail("must have exactly one source")
	}
	for _, source := range []string{"configMapKeyRef", "secretKeyRef"} {
		if reference := from.get(source); reference.IsSet() {
			reference.get("name").required().is(dnsSubdomain)
			reference.get("key").required().is(dataKey)
		}
	}
}

func checkResources(resources field) {
	for _, list := range []string{"limits", "requests"} {
		for amount := range resources.get(list).each() {
			name := amount.segment.Key
			isStandard := slices.Contains([]string{"cpu", "memory", "ephemeral-storage"}, name) || strings.HasPrefix(name, "hugepages-")
			if !isStandard && !strings.Contains(name, "/") {
				amount.fail("is not cpu, memory, ephemeral-storage or a resource with a domain")
			}
			if quantity, _ := stored.Quantity(amount.Value); quantity.Sign() < 0 {
				amount.fail("must be at least 0")
			}
		}
	}
	for request := range resources.get("requests").each() {
		if stored.IsLess(resources.Dig("limits", request.segment.Key), request.Value) {
			request.fail("must not be more than its limit")
		}
	}
}

func checkProbe(probe field) {
	handlers := 0
	for _, name := range []string{"exec", "httpGet", "tcpSocket", "grpc"} {
		handler := probe.get(name)
		if !handler.IsSet() {
			continue
		}
		handlers++
		if name != "exec" {
			handler.get("port").required().isPort()
		}
	}
	if handlers != 1 {
		probe.fail("must have exactly one of exec, httpGet, tcpSocket and grpc")
	}
	probe.get("httpGet", "scheme").oneOf("HTTP", "HTTPS")
	if threshold := probe.get("successThreshold"); threshold.Float() > 1 && probe.segment.Key != "readinessProbe" {
		threshold.fail("must be 1")
	}
}
