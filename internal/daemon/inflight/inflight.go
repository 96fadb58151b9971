// Package inflight bounds the requests, the bytes and the heavy work that a server has in flight.
// It knows no protocol, so the HTTP and gRPC servers both use it.
package inflight

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Capacity bounds the work that a server takes on at once. The tags make each a flag.
type Capacity struct {
	Requests      int         `name:"max-requests"        default:"512"   validate:"gt=0"  help:"Most requests in flight; more are told to retry."`
	InFlightBytes limit.Bytes `name:"max-in-flight-bytes" default:"64MiB" validate:"gt=0"  help:"Most bytes of bodies and replies in flight; more are told to retry."`
	HeavyRequests int         `name:"max-heavy-requests"  default:"0"     validate:"gte=0" help:"Most requests doing heavy work at once; more wait. 0 is the number of processors."`

	// Gauge may be nil, and then only estimates of memory are held to the limit.
	Gauge Gauge `kong:"-"`
}

// A request that waits holds some megabytes, and a place that a light one could use. So only one in this many may.
const requestsPerWaiter = 16

// Controller admits requests while there is room for them. It is safe for concurrent use.
type Controller struct {
	capacity     Capacity
	heavy        *semaphore.Weighted
	heavyRunning atomic.Int32
	heavyWaiters *semaphore.Weighted
	byteWaiters  *semaphore.Weighted
	mostWaiters  int64

	mutex    sync.Mutex
	admitted map[*Reservation]struct{}
	bytes    int
	// bytesFreed is closed when bytes are next given back. It is nil while nobody waits for that.
	bytesFreed chan struct{}
}

// New returns a controller with nothing in flight.
func New(capacity Capacity) *Controller {
	waiters := int64(max(capacity.Requests/requestsPerWaiter, 1))
	return &Controller{
		capacity:     capacity,
		heavy:        semaphore.NewWeighted(int64(cmp.Or(capacity.HeavyRequests, runtime.GOMAXPROCS(0)))),
		heavyWaiters: semaphore.NewWeighted(waiters),
		byteWaiters:  semaphore.NewWeighted(waiters),
		mostWaiters:  waiters,
		admitted:     map[*Reservation]struct{}{},
	}
}

// Reservation is what one request holds of a server's capacity. Only one goroutine at a time may use it.
type Reservation struct {
	controller *Controller
	heavy      bool

	// The controller's mutex guards these.
	bytes   int
	wait    peerWait
	dropped bool
}

// Admit reserves a place for a request, or refuses it at once. Release the reservation afterwards.
func (c *Controller) Admit() (*Reservation, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(c.admitted) >= c.capacity.Requests && !c.dropLongestStalled(0) {
		return nil, limit.Overloaded("max-requests", "too many requests are in flight")
	}
	reservation := &Reservation{controller: c}
	c.admitted[reservation] = struct{}{}
	return reservation, nil
}

// Release gives back all that the request holds. Calling it again does nothing.
func (r *Reservation) Release() {
	r.EndHeavyWork()
	r.controller.mutex.Lock()
	defer r.controller.mutex.Unlock()
	r.controller.remove(r)
}

// remove needs the mutex.
func (c *Controller) remove(r *Reservation) {
	delete(c.admitted, r)
	if r.bytes > 0 && c.bytesFreed != nil {
		close(c.bytesFreed)
		c.bytesFreed = nil
	}
	c.bytes -= r.bytes
	r.bytes = 0
}
