package rules

import (
	"cmp"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

func checkService(obj field, old document.Value) {
	spec := obj.get("spec")
	spec.get("type").oneOf("ClusterIP", "NodePort", "LoadBalancer", "ExternalName")
	spec.get("sessionAffinity").oneOf("None", "ClientIP")
	spec.get("externalTrafficPolicy").oneOf("Cluster", "Local")
	spec.get("selector").areLabels()

	serviceType := typeOfService(spec.Value)
	isHeadless := spec.Get("clusterIP").Str() == "None"
	switch {
	case serviceType == "ExternalName":
		name := spec.get("externalName").required()
		if !name.isBlank() && !dnsSubdomain.allows(strings.TrimSuffix(name.Str(), ".")) {
			name.fail("must be %s", dnsSubdomain.phrase)
		}
	case !isHeadless:
		spec.get("ports").required()
	case serviceType != "ClusterIP":
		spec.get("clusterIP").fail("may be None only in a Service of type ClusterIP")
	}
	checkServicePorts(spec.get("ports"))

	// When the type changes, the server clears the fields that only the old one had.
	if serviceType == "ClusterIP" && typeOfService(old.Get("spec")) == "ClusterIP" {
		checkInternal(spec)
	}
}

func typeOfService(spec document.Value) string { return cmp.Or(spec.Get("type").Str(), "ClusterIP") }

func checkServicePorts(ports field) {
	names := map[string]bool{}
	for port := range ports.each() {
		if port.get("name").is(dnsLabel).unique(names).isBlank() && ports.Len() > 1 {
			port.get("name").fail("is required where there are several ports")
		}
		port.get("port").required().isPort()
		port.get("targetPort").isPortOrZero()
		port.get("nodePort").isPortOrZero()
		port.get("protocol").isProtocol()
	}
}

func checkInternal(spec field) {
	const message = "needs a Service of type NodePort or LoadBalancer"
	for port := range spec.get("ports").each() {
		if port.Get("nodePort").Float() != 0 {
			port.get("nodePort").fail(message)
		}
	}
	if policy := spec.get("externalTrafficPolicy"); !policy.isBlank() && spec.Get("externalIPs").Len() == 0 {
		policy.fail(message)
	}
}
