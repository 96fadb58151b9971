package builtin

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
)

// A cluster is taken to run this minor version of Kubernetes, or a later one.
const oldestCluster = 32

// servedVersions has, for each kind that is stored, the apiVersions that still serve it.
var servedVersions = sync.OnceValue(func() map[string][]string {
	versions := map[string][]string{}
	for key := range records() {
		if name, isKind := strings.CutPrefix(key, "kind "); isKind {
			apiVersion, kind, _ := strings.Cut(name, " ")
			if record, _ := kindOf(apiVersion, kind); record.Merge != "" && !record.isRemoved() {
				versions[kind] = append(versions[kind], apiVersion)
			}
		}
	}
	for _, each := range versions {
		slices.Sort(each)
	}
	return versions
})

func (r kindRecord) isRemoved() bool { return r.Removed > 0 && r.Removed <= oldestCluster }

// Unserved says why no cluster serves what seems meant for a built-in kind. The key at fault is apiVersion or kind,
// and the reason reads on from it. Both are empty if the kind is served, or may be a custom or a newer one.
func Unserved(apiVersion, kind string) (key, reason string) {
	record, found := kindOf(apiVersion, kind)
	if found && !record.isRemoved() || !HasGroup(apiVersion) {
		return "", ""
	}
	advice := ""
	if versions := servedVersions()[kind]; len(versions) > 0 {
		advice = "; use " + versions[0]
	}
	switch {
	case found:
		return "apiVersion", fmt.Sprintf("has not been served for %s since Kubernetes 1.%d%s", kind, record.Removed, advice)
	case advice != "":
		return "apiVersion", "has no kind " + kind + advice
	}
	for _, other := range slices.Sorted(maps.Keys(servedVersions())) {
		if slices.Contains(servedVersions()[other], apiVersion) && spelling.LooksAlike(kind, other) {
			return "kind", "is not one that its apiVersion has; did you mean " + other + "?"
		}
	}
	return "", ""
}
