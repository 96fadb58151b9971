package patchtransform

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// patchOrigins explains the fields of a document by the part of the trace that patched it.
type patchOrigins struct {
	role    trace.Role
	entries []trace.Entry
	earlier pipeline.Provenance // of what the patches started from; nil if that was empty
	// These are the metadata of that, and of the observed resource, which keeps its name and namespace.
	ownMetadata, observedMetadata document.Value
}

func (p *patchOrigins) At(path document.Path) pipeline.Origin {
	if entry := trace.LastWriter(p.entries, p.role, path); entry != nil {
		return pipeline.Origin{Pointer: entry.Step.Pointer, Reads: entry.Reads}
	}
	if p.earlier == nil {
		return pipeline.Origin{}
	}
	origin := p.earlier.At(path)
	if slices.Equal(path, object.NamePath) || slices.Equal(path, object.NamespacePath) {
		kept := p.observedMetadata.At(path[1:])
		origin.IsInherited = origin.IsInherited || kept.Exists() && !document.Equal(kept, p.ownMetadata.At(path[1:]))
	}
	return origin
}
