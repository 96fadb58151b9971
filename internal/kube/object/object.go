// Package object reads the fields that every Kubernetes object has. It needs no Kubernetes library.
package object

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// The paths of the common fields.
var (
	KindPath          = document.Keys("kind")
	NamePath          = document.Keys("metadata", "name")
	GenerateNamePath  = document.Keys("metadata", "generateName")
	NamespacePath     = document.Keys("metadata", "namespace")
	UIDPath           = document.Keys("metadata", "uid")
	LabelsPath        = document.Keys("metadata", "labels")
	AnnotationsPath   = document.Keys("metadata", "annotations")
	OwnersPath        = document.Keys("metadata", "ownerReferences")
	ManagedFieldsPath = document.Keys("metadata", "managedFields")
)

// TypeOf returns the apiVersion and kind of an object or a reference, each "" if it has none.
func TypeOf(v document.Value) (apiVersion, kind string) {
	return v.Get("apiVersion").Str(), Kind(v)
}

// Kind returns the kind of an object or a reference, or "".
func Kind(v document.Value) string { return v.Get("kind").Str() }

// Name returns the name of an object, or "".
func Name(v document.Value) string { return v.At(NamePath).Str() }

// Namespace returns the namespace of an object, or "".
func Namespace(v document.Value) string { return v.At(NamespacePath).Str() }

// Group returns the API group of an apiVersion, which is "" for the core group.
func Group(apiVersion string) string {
	group, _, hasGroup := strings.Cut(apiVersion, "/")
	if !hasGroup {
		return ""
	}
	return group
}

// SameKind reports whether two objects or references are of one group and kind, in whatever versions.
func SameKind(a, b document.Value) bool {
	aVersion, aKind := TypeOf(a)
	bVersion, bKind := TypeOf(b)
	return aKind == bKind && Group(aVersion) == Group(bVersion)
}

// Title names an object for a person: Kind/name, or Kind/namespace/name. With no name yet, it has its generateName.
func Title(v document.Value) string {
	name := v.At(NamePath).Or(v.At(GenerateNamePath)).Text()
	if namespace := Namespace(v); namespace != "" {
		return Kind(v) + "/" + namespace + "/" + name
	}
	return Kind(v) + "/" + name
}

// Controller returns the owner reference of an object's controller, or Absent. An only owner counts as the
// controller, since people leave the flag out of the resources that they write by hand.
func Controller(v document.Value) document.Value {
	owners := v.At(OwnersPath).Items()
	for _, owner := range owners {
		if owner.Get("controller").IsTrue() {
			return owner
		}
	}
	if len(owners) == 1 {
		return owners[0]
	}
	return document.Value{}
}

// WithoutManagedFields returns an object without the record of who owns its fields.
func WithoutManagedFields(v document.Value) document.Value {
	return v.WithAt(ManagedFieldsPath, document.Value{})
}
