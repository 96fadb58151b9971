package pipeline

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Cluster is the resources that selectors pick from. Goroutines may share it if those are frozen.
type Cluster struct {
	lists [][]document.Value
	over  *Cluster // nil, or more resources, which count over those of the lists

	grouping sync.Once
	kinds    map[string]func() *kindIndex
}

// kindIndex holds the resources of one kind, in whatever groups.
type kindIndex struct {
	byName  map[objectKey]document.Value
	keys    []objectKey // sorted by namespace/name
	byLabel func() map[label][]objectKey
}

type label struct{ key, value string }

type objectKey struct {
	apiVersion, namespace, name string
}

// NewCluster holds some lists of resources. Of two with one type and name, the later counts.
func NewCluster(lists ...[]document.Value) *Cluster { return &Cluster{lists: lists} }

// With returns a cluster that also holds some lists of resources. Its own count over those, and are not read again.
func (c *Cluster) With(lists ...[]document.Value) *Cluster { return &Cluster{lists: lists, over: c} }

// groupByKind leaves the names of a kind's resources unread until the kind is asked for, which most never are.
func (c *Cluster) groupByKind() {
	groups := map[string][]document.Value{}
	for _, list := range c.lists {
		for _, obj := range list {
			groups[object.Kind(obj)] = append(groups[object.Kind(obj)], obj)
		}
	}
	c.kinds = make(map[string]func() *kindIndex, len(groups))
	for kind, objects := range groups {
		c.kinds[kind] = sync.OnceValue(func() *kindIndex { return newKindIndex(objects) })
	}
}

var emptyIndex = newKindIndex(nil)

func (c *Cluster) indexOf(kind string) *kindIndex {
	if c == nil {
		return emptyIndex
	}
	c.grouping.Do(c.groupByKind)
	if index := c.kinds[kind]; index != nil {
		return index()
	}
	return emptyIndex
}

func newKindIndex(objects []document.Value) *kindIndex {
	index := &kindIndex{byName: make(map[objectKey]document.Value, len(objects))}
	for _, obj := range objects {
		key := objectKey{apiVersion: TypeOf(obj).APIVersion, namespace: object.Namespace(obj), name: object.Name(obj)}
		if _, seen := index.byName[key]; !seen {
			index.keys = append(index.keys, key)
		}
		index.byName[key] = asStored(obj)
	}
	slices.SortStableFunc(index.keys, compareKeys)
	index.byLabel = sync.OnceValue(func() map[label][]objectKey {
		byLabel := map[label][]objectKey{}
		for _, key := range index.keys {
			for name, value := range index.byName[key].At(object.LabelsPath).Members() {
				byLabel[label{name, value.Str()}] = append(byLabel[label{name, value.Str()}], key)
			}
		}
		return byLabel
	})
	return index
}

func compareKeys(a, b objectKey) int {
	return cmp.Or(strings.Compare(a.namespace+"/"+a.name, b.namespace+"/"+b.name), strings.Compare(a.apiVersion, b.apiVersion))
}

// candidates returns the resources that have the rarest of some labels.
func (index *kindIndex) candidates(labels map[string]string) []objectKey {
	fewest := index.keys
	for key, value := range labels {
		if keys := index.byLabel()[label{key, value}]; len(keys) < len(fewest) {
			fewest = keys
		}
	}
	return fewest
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
		secret.Set(document.Keys("data", key), Base64(value.Text()).MadeFrom(value))
	}
	return secret.Value()
}

// Base64 encodes a connection detail or a value of a Secret.
func Base64(data string) document.Value {
	return document.NewString(base64.StdEncoding.EncodeToString([]byte(data)))
}

// Get returns the resource that a selector names, or Absent. It looks in exactly the namespace given.
func (c *Cluster) Get(selector Selector) document.Value {
	return c.get(selector.Kind, objectKey{apiVersion: selector.APIVersion, namespace: selector.Namespace, name: selector.Name})
}

func (c *Cluster) get(kind string, key objectKey) document.Value {
	return c.over.indexOf(kind).byName[key].Or(c.indexOf(kind).byName[key])
}

// Select returns the resources that a selector picks. Labels with no namespace search all namespaces.
func (c *Cluster) Select(budget *limit.Budget, selector Selector) ([]document.Value, error) {
	if selector.Name != "" {
		if found := c.Get(selector); found.Exists() {
			return []document.Value{found}, nil
		}
		return nil, nil
	}
	keys := slices.Concat(c.indexOf(selector.Kind).candidates(selector.Labels), c.over.indexOf(selector.Kind).candidates(selector.Labels))
	slices.SortStableFunc(keys, compareKeys)
	var found []document.Value
	for _, key := range slices.Compact(keys) {
		obj := c.get(selector.Kind, key)
		labels := obj.At(object.LabelsPath)
		if err := budget.Work(labels.Size()); err != nil {
			return nil, err
		}
		inScope := selector.Namespace == "" || selector.Namespace == key.namespace
		if key.apiVersion == selector.APIVersion && inScope && hasLabels(labels, selector.Labels) {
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
	own, over := c.indexOf(wanted.Kind).keys, c.over.indexOf(wanted.Kind).keys
	for _, key := range slices.Concat(own[:min(len(own), examined)], over[:min(len(over), examined)]) {
		if key.apiVersion != wanted.APIVersion && object.Group(key.apiVersion) == object.Group(wanted.APIVersion) {
			return key.apiVersion
		}
	}
	return ""
}
