// Package kube says what the engine needs of Kubernetes: a server-side apply and a strategic merge. Package apply
// does the work, by the types of the built-in kinds and of CRDs, so that the engine need know neither.
package kube

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Merger merges objects as an API server does, for the kinds that it knows.
type Merger interface {
	Apply(budget *limit.Budget, request ApplyRequest) (ApplyResult, error)
	StrategicMerge(budget *limit.Budget, target, patch document.Value) (MergeResult, error)
}

// MergeResult is the object that a strategic merge gives, and what it has lost on the way.
type MergeResult struct {
	Object document.Value
	Losses []Loss
}

// Loss is a part of a patch that kubectl follows in silence, with a result that its author will hardly have meant.
type Loss struct {
	Path    document.Path // in the patch
	Message string
}

// ApplyRequest is one server-side apply.
type ApplyRequest struct {
	Live    document.Value // absent or empty for a create
	Config  document.Value
	Manager string
	Force   bool
}

// ApplyResult is the object that the API server would store, and what makes that less than certain.
type ApplyResult struct {
	Object               document.Value
	SchemaMissing        bool // the kind has no schema, and the configuration holds a list
	ManagedFieldsMissing bool // the live object does not say who owns its fields
}
