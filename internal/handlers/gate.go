package handlers

import (
	"cmp"
	"runtime"
	"sync/atomic"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// A body this small is bounded well enough by the count of requests. It needs no room at the gate,
// so large bodies cannot shut it out.
const smallBody = 64 << 10

// The gate counts bytes of JSON, each of which takes a few bytes of memory. A value weighs as much as these.
const (
	bytesPerValue     = 8
	bytesPerYAMLValue = 96
)

// Capacity bounds the work that a server takes on at once. The tags make each a flag.
type Capacity struct {
	Requests      int         `name:"max-requests"        default:"512"   validate:"gt=0"  help:"Most requests in flight on /v1; more get 503."`
	InFlightBytes limit.Bytes `name:"max-in-flight-bytes" default:"64MiB" validate:"gt=0"  help:"Most bytes of bodies in flight; more get 503."`
	HeavyRequests int         `name:"max-heavy-requests"  default:"0"     validate:"gte=0" help:"Most requests doing heavy work at once; more wait. 0 is the number of processors."`
}

// gate refuses at once what the server has no room for.
type gate struct {
	Capacity
	requests, bytes atomic.Int64
	heavy           *limit.Lane
}

// pass is what one request holds of the gate.
type pass struct {
	ticket *limit.Ticket // nil unless the request is admitted
	bytes  int
}

func newGate(capacity Capacity) *gate {
	// A heavy request holds some megabytes while it waits, and a place that a light one could use.
	const requestsPerWaiter = 8
	return &gate{Capacity: capacity, heavy: limit.NewLane(cmp.Or(capacity.HeavyRequests, runtime.GOMAXPROCS(0)), capacity.Requests/requestsPerWaiter)}
}

func (g *gate) admit(x *exchange) error {
	if g.requests.Add(1) > int64(g.Requests) {
		g.requests.Add(-1)
		return limit.Overloaded("max-requests", "too many requests are in flight")
	}
	x.ctx, x.pass.ticket = g.heavy.Admit(x.ctx)
	return nil
}

// holdBytes raises what the request holds to total. The request that crosses the bound is still let in,
// so that one which is within the other limits can always run on an idle server.
func (x *exchange) holdBytes(total int) error {
	g, more := x.handler.gate, int64(total-x.pass.bytes)
	if total <= smallBody || more <= 0 || x.pass.ticket == nil {
		return nil
	}
	if heldByOthers := g.bytes.Add(more) - int64(total); heldByOthers >= int64(g.InFlightBytes) {
		g.bytes.Add(-more)
		return limit.Overloaded("max-in-flight-bytes", "too many bytes are in flight")
	}
	x.pass.bytes = total
	return nil
}

// holdYAML holds room for the parser's nodes.
func (x *exchange) holdYAML(values int) error {
	return x.holdBytes(x.outcome.RequestBytes + values*bytesPerYAMLValue)
}

// holdDocument holds room for a request as it would be with its aliases spelt out and every container opened.
func (x *exchange) holdDocument(body document.Value) error {
	return x.holdBytes(body.Size() + body.Count()*bytesPerValue)
}

// leaveLane lets the next heavy request run while a reply is sent, however slowly the client reads it.
func (x *exchange) leaveLane() {
	if x.pass.ticket != nil {
		x.pass.ticket.Release()
	}
}

func (x *exchange) leaveGate() {
	if x.pass.ticket != nil {
		x.pass.ticket.Release()
		x.handler.gate.requests.Add(-1)
		x.handler.gate.bytes.Add(-int64(x.pass.bytes))
		x.pass = pass{}
	}
}
