package patchtransform

import (
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// patchOrigins explains the fields of a document by the part of the trace that patched it.
type patchOrigins struct {
	role    trace.Role
	entries []trace.Entry
	earlier pipeline.Provenance // of what the patches started from; nil if that was empty
}

func (p *patchOrigins) At(path document.Path) pipeline.Origin {
	if entry := trace.LastWriter(p.entries, p.role, path); entry != nil {
		return pipeline.Origin{Pointer: entry.Step.Pointer, Reads: entry.Reads}
	}
	if p.earlier == nil {
		return pipeline.Origin{}
	}
	return p.earlier.At(path)
}
