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
	lists [][]document.Value
	kinds map[string]*kindIndex // nil until something is looked for
}

// kindIndex holds the resources of one kind, in whatever groups.
type kindIndex struct {
	byName map[objectKey]document.Value
	keys   []objectKey // sorted by namespace/name
	unread []document.Value
}

type objectKey struct {
	apiVersion, namespace, name string
}

// NewCluster holds some lists of resources. Of two with one type and name, the later counts.
func NewCluster(lists ...[]document.Value) *Cluster { return &Cluster{lists: lists} }

func (c *Cluster) groupByKind() {
	c.kinds = map[string]*kindIndex{}
	for _, list := range c.lists {
		for _, obj := range list {
			kind := object.Kind(obj)
			if c.kinds[kind] == nil {
				c.kinds[kind] = &kindIndex{}
			}
			c.kinds[kind].unread = append(c.kinds[kind].unread, obj)
		}
	}
}

// indexOf reads the names of a kind's resources when the kind is first asked for, which most never are.
func (c *Cluster) indexOf(kind string) kindIndex {
	if c.kinds == nil {
		c.groupByKind()
	}
	index := c.kinds[kind]
	if index == nil {
		return kindIndex{}
	}
	if index.byName != nil {
		return *index
	}
	index.byName = make(map[objectKey]document.Value, len(index.unread))
	for _, obj := range index.unread {
		key := objectKey{apiVersion: TypeOf(obj).APIVersion, namespace: object.Namespace(obj), name: object.Name(obj)}
		if _, seen := index.byName[key]; !seen {
			index.keys = append(index.keys, key)
		}
		index.byName[key] = asStored(obj)
	}
	index.unread = nil
	slices.SortStableFunc(index.keys, func(a, b objectKey) int {
		return strings.Compare(a.namespace+"/"+a.name, b.namespace+"/"+b.name)
	})
	return *index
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
	return c.indexOf(selector.Kind).byName[objectKey{apiVersion: selector.APIVersion, namespace: selector.Namespace, name: selector.Name}]
}

// Select returns the resources that a selector picks. Labels with no namespace search all namespaces.
func (c *Cluster) Select(budget *limit.Budget, selector Selector) ([]document.Value, error) {
	if selector.Name != "" {
		if found := c.Get(selector); found.Exists() {
			return []document.Value{found}, nil
		}
		return nil, nil
	}
	index := c.indexOf(selector.Kind)
	var found []document.Value
	for _, key := range index.keys {
		obj := index.byName[key]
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
	keys := c.indexOf(wanted.Kind).keys
	for _, key := range keys[:min(len(keys), examined)] {
		if key.apiVersion != wanted.APIVersion && object.Group(key.apiVersion) == object.Group(wanted.APIVersion) {
			return key.apiVersion
		}
	}
	return ""
}
