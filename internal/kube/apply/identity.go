package apply

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// checkConfig refuses what cannot be a configuration of any object.
func checkConfig(config document.Value) error {
	metadata := config.Get("metadata")
	switch {
	case config.Kind() != document.Object:
		return fault.Failed("the configuration must be an object, not %s", config.Kind())
	case config.Get("apiVersion").Str() == "" || config.Get("kind").Str() == "":
		return fault.Failed("the configuration must have an apiVersion and a kind")
	case metadata.IsSet() && metadata.Kind() != document.Object:
		return fault.Failed("in the configuration, metadata must be an object, not %s", metadata.Kind())
	case metadata.Get("managedFields").IsSet():
		return fault.Failed("the configuration must not have %s", object.ManagedFieldsPath)
	default:
		return nil
	}
}

// checkSameObject refuses to apply the configuration of one object to another.
func checkSameObject(live, config document.Value) error {
	if live.IsSet() && live.Kind() != document.Object {
		return fault.Failed("the live object must be an object, not %s", live.Kind())
	}
	for _, path := range []document.Path{object.KindPath, object.NamePath, object.NamespacePath} {
		inLive := live.At(path).Str()
		inConfig := config.At(path).Str()
		if inLive != inConfig && inLive != "" && inConfig != "" {
			return differs(path.String(), inLive, inConfig)
		}
	}
	liveVersion := live.Get("apiVersion").Str()
	configVersion := config.Get("apiVersion").Str()
	if liveVersion != "" && object.Group(liveVersion) != object.Group(configVersion) {
		return differs("API group", liveVersion, configVersion)
	}
	return nil
}

func differs(what, live, config string) error {
	return fault.Failed("the configuration and the live object differ in %s", what).WithDetail(config + " is not " + live)
}

// inVersionOf returns the live object with the configuration's apiVersion and kind.
func inVersionOf(config, live document.Value) document.Value {
	for _, key := range []string{"apiVersion", "kind"} {
		if !document.Identical(live.Get(key), config.Get(key)) {
			live = live.With(key, config.Get(key))
		}
	}
	return live
}

// withLiveName returns the configuration with the live object's name, if it has none. An API server insists on a
// name, and counts on it to keep metadata from being pruned.
func withLiveName(config, live document.Value) document.Value {
	if name := live.At(object.NamePath); name.IsSet() && !config.At(object.NamePath).IsSet() {
		return config.WithAt(object.NamePath, name)
	}
	return config
}

// tidyMetadata spells empty metadata as the API server stores it.
func tidyMetadata(object document.Value) document.Value {
	if object.Get("metadata").Kind() == document.Null {
		return object.With("metadata", document.NewObject())
	}
	for _, key := range []string{"labels", "annotations", "finalizers", "ownerReferences"} {
		if v := object.Dig("metadata", key); v.Kind() == document.Null || v.IsContainer() && v.Count() == 0 {
			object = object.WithAt(document.Keys("metadata", key), document.Value{})
		}
	}
	return object
}
