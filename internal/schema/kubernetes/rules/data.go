package rules

import (
	"encoding/base64"
	"encoding/json"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/stored"
)

const mostDataBytes = 1 << 20

func checkConfigMap(obj field, _ document.Value) {
	size := 0
	for entry := range obj.get("data").each() {
		entry.keyIs(dataKey)
		size += len(entry.Str())
	}
	for entry := range obj.get("binaryData").each() {
		entry.keyIs(dataKey)
		size += len(decoded(entry))
		if obj.Dig("data", entry.segment.Key).Exists() {
			entry.fail("has a key that data has too")
		}
	}
	if size > mostDataBytes {
		obj.get("data").fail("must hold at most 1 MiB")
	}
}

func decoded(f field) []byte {
	content, _ := base64.StdEncoding.DecodeString(f.Str()) // the check of types has refused any other text
	return content
}

func checkSecret(obj field, _ document.Value) {
	obj.Value = stored.Form(document.Value{}, obj.Value)
	data := obj.get("data")
	size := 0
	for entry := range data.each() {
		entry.keyIs(dataKey)
		size += len(decoded(entry))
	}
	if size > mostDataBytes {
		data.fail("must hold at most 1 MiB")
	}

	secretType := obj.Get("type").Str()
	needs := func(key string) {
		if !data.Get(key).Exists() {
			data.get(key).fail("is required in a Secret of this type")
		}
	}
	switch secretType {
	case "kubernetes.io/tls":
		needs("tls.crt")
		needs("tls.key")
	case "kubernetes.io/ssh-auth":
		data.get("ssh-privatekey").required()
	case "kubernetes.io/basic-auth":
		if !data.Get("username").Exists() {
			needs("password")
		}
	case "kubernetes.io/dockerconfigjson":
		needs(".dockerconfigjson")
		config := data.get(".dockerconfigjson")
		if config.Exists() && !json.Valid(decoded(config)) {
			config.fail("must hold JSON")
		}
	case "kubernetes.io/service-account-token":
		obj.get("metadata", "annotations", "kubernetes.io/service-account.name").required()
	}
}

func checkClaim(obj field, old document.Value) {
	spec := obj.get("spec")
	checkClaimSpec(spec)
	// A claim may go back to any size above the one that its volume has, if it failed to grow.
	request := spec.get("resources", "requests", "storage")
	before := old.Dig("spec", "resources", "requests", "storage")
	if stored.IsLess(request.Value, before) && !stored.IsLess(old.Dig("status", "capacity", "storage"), request.Value) {
		request.fail("may not shrink")
	}
}

func checkClaimSpec(spec field) {
	for mode := range spec.get("accessModes").required().each() {
		mode.oneOf("ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", "ReadWriteOncePod")
	}
	storage := spec.get("resources", "requests", "storage").required()
	if size, isQuantity := stored.Quantity(storage.Value); isQuantity && size.Sign() <= 0 {
		storage.fail("must be more than 0")
	}
	spec.get("volumeMode").oneOf("Filesystem", "Block")
	spec.get("storageClassName").is(dnsSubdomain)
}
