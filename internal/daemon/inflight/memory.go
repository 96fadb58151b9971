package inflight

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Gauge measures the memory that all requests hold together.
type Gauge interface {
	// Fits reports whether they can take some more bytes, and still hold no more than the most.
	Fits(more, most int) bool
}

const (
	// A byte that another request has in flight is allowed this many of memory.
	memoryPerByte = 2
	// A light request, or one that waits for its turn, may have built a few megabytes. So many cannot be the cause.
	fewRequests = 4
)

// CheckMemory refuses to let a heavy request take some more bytes, if the heavy requests would then hold more than the
// limit, and half as much again for each but the first. The heap does not say whose a byte is, so only a request that is
// all but alone is blamed.
func (r *Reservation) CheckMemory(limits *limit.Limits, more int) error {
	c := r.controller
	if err := limits.CheckMemory(more); err != nil || c.capacity.Gauge == nil {
		return err
	}
	c.mutex.Lock()
	othersBytes := c.bytes - r.bytes
	others := len(c.admitted) - 1
	c.mutex.Unlock()
	running := max(int(c.heavyRunning.Load()), 1)
	switch {
	case c.capacity.Gauge.Fits(more, (running+1)*limits.MemoryBytes()/2+memoryPerByte*othersBytes):
		return nil
	case running > 1 || othersBytes > 0 || others > fewRequests:
		return limit.Overloaded("max-heavy-requests", "the requests that are running take too much memory")
	default:
		return limits.OutOfMemory()
	}
}

// OpenedBytes is the memory that a JSON text takes once every container of it has been opened, as one step can do.
func OpenedBytes(v document.Value) int {
	const perValue, perContainer = 48, 112
	if most := v.Count() * (perValue + perContainer); most < int(64*limit.MiB) {
		return most
	}
	text := v.SourceJSON()
	containers := min(strings.Count(text, "{")+strings.Count(text, "["), v.Count())
	return v.Count()*perValue + containers*perContainer
}
