package sequencer

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

const (
	usageV1 = "apiextensions.crossplane.io/v1beta1"
	usageV2 = "protection.crossplane.io/v1beta1"
)

// addUsages makes each observed resource of an entry use those of the entry before it, so that those are deleted later.
func (r *run) addUsages(rule *rule) error {
	users := slices.DeleteFunc(slices.Collect(r.request.Observed.All()), r.isUsage)
	for i := 1; i < len(rule.entries); i++ {
		later, err := rule.entries[i].matching(r.budget, users)
		if err != nil {
			return err
		}
		earlier, err := rule.entries[i-1].matching(r.budget, r.desired)
		if err != nil {
			return err
		}
		for _, by := range later {
			for _, of := range earlier {
				if err := r.addUsage(rule, by, r.request.Observed.Get(of.Name)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (r *run) isUsage(resource pipeline.Resource) bool {
	apiVersion, kind := object.TypeOf(resource.Object)
	if r.UsageVersion == "v1" {
		return apiVersion == usageV1 && kind == "Usage"
	}
	return apiVersion == usageV2 && (kind == "Usage" || kind == "ClusterUsage")
}

func (r *run) addUsage(rule *rule, by, of pipeline.Resource) error {
	if !of.Object.Exists() {
		return r.budget.CheckDeadline()
	}
	apiVersion := usageV2
	kind := "Usage"
	namespace := object.Namespace(of.Object)
	if r.UsageVersion == "v1" {
		apiVersion = usageV1
		namespace = ""
	} else if namespace == "" {
		kind = "ClusterUsage"
	}
	usage := document.NewObject(
		document.TextField("apiVersion", apiVersion),
		document.TextField("kind", kind),
		document.Field("metadata", document.NewObject(
			document.TextField("name", usageName(by.Object, of.Object)),
			document.TextField("namespace", namespace),
		)),
		document.Field("spec", document.NewObject(
			document.Field("by", referenceTo(by.Object)),
			document.Field("of", referenceTo(of.Object)),
			document.TextField("reason", "dependency"),
			document.Field("replayDeletion", document.NewBool(r.ReplayDeletion)),
		)),
	)
	name := by.Name + "-" + of.Name + "-usage"
	r.response.Set(pipeline.Resource{Name: name, Object: usage, Ready: pipeline.ReadyTrue, Provenance: pipeline.Origin{Pointer: rule.pointer}})
	return r.budget.Grow(len(name)+usage.FrozenBytes(), usage.Count())
}

func referenceTo(obj document.Value) document.Value {
	name := document.NewObject(document.Field("name", document.NewString(object.Name(obj))))
	return object.Only(obj, "apiVersion", "kind").With("resourceRef", name)
}

func usageName(by, of document.Value) string {
	const longestName = 63
	text := strings.ToLower(object.Kind(by) + "-" + object.Name(by) + "-" + object.Kind(of) + "-" + object.Name(of))
	sum := sha256.Sum256([]byte(text))
	suffix := "-" + hex.EncodeToString(sum[:3]) + "-dependency"
	if room := longestName - len(suffix); len(text) > room {
		text = strings.TrimSuffix(strings.ToValidUTF8(text[:room], ""), "-")
	}
	return text + suffix
}
