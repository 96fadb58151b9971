package pipeline

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Cluster is the resources that selectors pick from. It is not safe for concurrent use.
type Cluster struct {
	lists  [][]document.Value
	byName map[objectKey]document.Value // nil until something is looked for, which most renders never do
	byKind map[string][]objectKey       // sorted by namespace/name
}

type objectKey struct {
	Type
	namespace, name string
}

// NewCluster holds some lists of resources. Of two with one type and name, the later counts.
func NewCluster(lists ...[]document.Value) *Cluster { return &Cluster{lists: lists} }

func (c *Cluster) index() {
	if c.byName != nil {
		return
	}
	c.byName = map[objectKey]document.Value{}
	c.byKind = map[string][]objectKey{}
	for _, obj := range slices.Concat(c.lists...) {
		key := objectKey{Type: TypeOf(obj), namespace: object.Namespace(obj), name: object.Name(obj)}
		if _, seen := c.byName[key]; !seen {
			c.byKind[key.Kind] = append(c.byKind[key.Kind], key)
		}
		c.byName[key] = asStored(obj)
	}
	for _, keys := range c.byKind {
		slices.SortStableFunc(keys, func(a, b objectKey) int {
			return strings.Compare(a.namespace+"/"+a.name, b.namespace+"/"+b.name)
		})
	}
}

var secretType = Type{APIVersion: "v1", Kind: "Secret"}

// SecretNamed selects one Secret.
func SecretNamed(namespace, name string) Selector {
	return Selector{Type: secretType, Namespace: namespace, Name: name}
}

// asStored moves a Secret's stringData into its data, as an API server does.
func asStored(obj document.Value) document.Value {
	if TypeOf(obj) != secretType || !obj.Get("stringData").Exists() {
		return obj
	}
	secret := document.NewDraft(obj.Without("stringData"))
	for key, value := range obj.Get("stringData").Members() {
		secret.Set(document.Keys("data", key), Base64(value.Text()))
	}
	return secret.Value()
}

// Base64 encodes a connection detail or a value of a Secret.
func Base64(data string) document.Value {
	return document.NewString(base64.StdEncoding.EncodeToString([]byte(data)))
}

// Get returns the resource that a selector names, or Absent. It looks in exactly the namespace given.
func (c *Cluster) Get(selector Selector) document.Value {
	c.index()
	return c.byName[objectKey{Type: selector.Type, namespace: selector.Namespace, name: selector.Name}]
}

// Select returns the resources that a selector picks. Labels with no namespace search all namespaces.
func (c *Cluster) Select(budget *limit.Budget, selector Selector) ([]document.Value, error) {
	if selector.Name != "" {
		if found := c.Get(selector); found.Exists() {
			return []document.Value{found}, nil
		}
		return nil, nil
	}
	c.index()
	var found []document.Value
	for _, key := range c.byKind[selector.Kind] {
		obj := c.byName[key]
		labels := obj.At(object.LabelsPath)
		if err := budget.Work(labels.Size()); err != nil {
			return nil, err
		}
		inScope := selector.Namespace == "" || selector.Namespace == key.namespace
		if key.Type == selector.Type && inScope && hasLabels(labels, selector.Labels) {
			found = append(found, obj)
		}
	}
	return found, nil
}

func hasLabels(labels document.Value, wanted map[string]string) bool {
	for key, value := range wanted {
		label := labels.Get(key)
		if label.Kind() != document.String || label.Str() != value {
			return false
		}
	}
	return true
}

// otherVersion returns another version of a type's group in which the cluster was given that kind, or "".
// Only the first few resources are looked at, since this is for a hint.
func (c *Cluster) otherVersion(wanted Type) string {
	const examined = 100
	keys := c.byKind[wanted.Kind]
	for _, key := range keys[:min(len(keys), examined)] {
		if key.APIVersion != wanted.APIVersion && object.Group(key.APIVersion) == object.Group(wanted.APIVersion) {
			return key.APIVersion
		}
	}
	return ""
}
