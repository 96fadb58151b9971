package kube

import (
	smd "sigs.k8s.io/structured-merge-diff/v6/schema"
)

// mergeType says how one place in an object merges.
type mergeType struct {
	types *smd.Schema
	ref   smd.TypeRef
}

func namedType(types *smd.Schema, name string) mergeType {
	return mergeType{types: types, ref: smd.TypeRef{NamedType: &name}}
}
