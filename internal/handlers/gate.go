package handlers

import (
	"cmp"
	"runtime"
	"sync/atomic"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

// A body this small is bounded well enough by the count of requests. It needs no room at the gate,
// so large bodies cannot shut it out.
const smallBody = 64 << 10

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
	admitted bool
	bytes    int
}

func newGate(capacity Capacity) *gate {
	return &gate{Capacity: capacity, heavy: limit.NewLane(cmp.Or(capacity.HeavyRequests, runtime.GOMAXPROCS(0)))}
}

func (g *gate) admit(x *exchange) error {
	if g.requests.Add(1) > int64(g.Requests) {
		g.requests.Add(-1)
		return limit.Overloaded("max-requests", "too many requests are in flight")
	}
	x.pass.admitted = true
	x.ctx, x.ticket = g.heavy.Admit(x.ctx)
	return nil
}

// holdBytes raises what the request holds to total. The request that crosses the bound is still let in,
// so that one which is within the other limits can always run on an idle server.
func (x *exchange) holdBytes(total int) error {
	g, more := x.handler.gate, int64(total-x.pass.bytes)
	if total <= smallBody || more <= 0 {
		return nil
	}
	if heldByOthers := g.bytes.Add(more) - int64(total); heldByOthers >= int64(g.InFlightBytes) {
		g.bytes.Add(-more)
		return limit.Overloaded("max-in-flight-bytes", "too many bytes are in flight")
	}
	x.pass.bytes = total
	return nil
}

// leaveLane lets the next heavy request run while a reply is sent, however slowly the client reads it.
// The reply counts as bytes in flight meanwhile.
func (x *exchange) leaveLane(replyBytes int) {
	if !x.pass.admitted {
		return
	}
	x.ticket.Release()
	if replyBytes > max(x.pass.bytes, smallBody) {
		x.handler.gate.bytes.Add(int64(replyBytes - x.pass.bytes))
		x.pass.bytes = replyBytes
	}
}

func (x *exchange) leaveGate() {
	if x.pass.admitted {
		x.ticket.Release()
		x.handler.gate.requests.Add(-1)
		x.handler.gate.bytes.Add(-int64(x.pass.bytes))
		x.pass = pass{}
	}
}
