// Package wire is the bodies of api/openapi.yaml. It turns a request body into a typed request of the service,
// and the service's result into a reply. It knows nothing of sockets, headers or statuses.
package wire

import (
	"context"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Query is a request's query: how the service is to run, and what the reply shows. The zero value is the default of each.
type Query struct {
	service.Options
	Timings bool
}

// Operation answers one kind of request body.
type Operation func(ctx context.Context, s *service.Service, body document.Value, query Query) (Reply, error)

// Reply is the answer to a request that succeeded.
type Reply struct {
	Write func(*document.Writer)
	Trace *trace.Trace // nil if nothing ran

	Items, FailedItems int // of a batch
}

// joinFaults adds what the service has against a request to the faults in the shape of its body, so that one
// reply tells of them all. Where both are about one field, the first is enough.
func joinFaults(shape, checked error) error {
	var all fault.List
	all.Add(shape)
	if checked == nil {
		return all.Err()
	}
	more := *fault.From(checked)
	more.Faults = slices.DeleteFunc(slices.Clone(more.Faults), func(f fault.Fault) bool {
		isSameField := func(known fault.Fault) bool { return known.Pointer == f.Pointer }
		return !fault.EndsRequest(checked) && slices.ContainsFunc(fault.From(shape).Faults, isSameField)
	})
	all.Add(&more)
	return all.Err()
}
