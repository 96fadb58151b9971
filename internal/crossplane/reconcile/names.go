package reconcile

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// The field managers of Crossplane's controllers.
const (
	claimManager     = "apiextensions.crossplane.io/claim"
	compositeManager = "apiextensions.crossplane.io/composite"
	composedManager  = "apiextensions.crossplane.io/composed/"
)

const longestName = 63

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// composedName is Crossplane's name for a composed resource that has none.
func composedName(prefix, compositeUID, resourceName string) string {
	const hashLength = 12
	const room = longestName - hashLength
	prefix = strings.TrimSuffix(prefix, "-") + "-"
	if len(prefix) > room {
		prefix = cut(prefix, room-1) + "-"
	}
	return prefix + digest(compositeUID + resourceName)[:hashLength]
}

// generatedName has the form that generateName gives, with a hash of seed in the place of chance.
func generatedName(prefix, seed string) string {
	const suffixLength = 5
	return cut(prefix, longestName-suffixLength) + digest(seed)[:suffixLength]
}

// NameOfTwin makes up a name for the nth of several XRs that have none, and would all be given the same.
func NameOfTwin(xr document.Value, nth int) string {
	return generatedName(namePrefixOf(xr), fmt.Sprint(seedOf(xr), nth))
}

func namePrefixOf(xr document.Value) string {
	return cmp.Or(xr.At(object.GenerateNamePath).Str(), strings.ToLower(object.Kind(xr))+"-")
}

func cut(name string, length int) string {
	return strings.ToValidUTF8(name[:min(len(name), length)], "")
}

// generatedUID is a UUID of version 8, which is for those made by a rule of one's own.
func generatedUID(obj document.Value) string {
	h := digest(seedOf(obj))
	return fmt.Sprintf("%s-%s-8%s-8%s-%s", h[:8], h[8:12], h[13:16], h[17:20], h[20:32])
}

// seedOf tells an object from all others in a cluster, whatever its version.
func seedOf(obj document.Value) string {
	return groupKind(obj) + "/" + object.Namespace(obj) + "/" + object.Name(obj)
}

func groupKind(obj document.Value) string {
	apiVersion, kind := object.TypeOf(obj)
	return strings.TrimSuffix(kind+"."+object.Group(apiVersion), ".")
}
