package inflight

import (
	"context"
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// SmallBytes is a size that the count of requests bounds well enough. It needs no room, so large
// requests cannot shut a small one out.
const SmallBytes = 64 << 10

// Room is counted in bytes of JSON, each of which takes a few bytes of memory. A value weighs as much as these.
const (
	bytesPerValue     = 8
	bytesPerYAMLValue = 96
)

// DocumentBytes is the room for a document with its aliases spelt out and every container opened.
func DocumentBytes(v document.Value) int { return v.Size() + v.Count()*bytesPerValue }

// YAMLBytes is the room for parsing a YAML text of this length that has so many values.
func YAMLBytes(length, values int) int { return length + values*bytesPerYAMLValue }

// HoldBytes raises the bytes that the request holds to total. The request that crosses the bound is still
// let in, so that one which is within the other limits can always run on an idle server.
//
// If there is no room but some is held for peers, it waits until they have either finished or proved to be stalled.
func (r *Reservation) HoldBytes(ctx context.Context, total int) error {
	if total <= SmallBytes {
		return nil
	}
	c := r.controller
	held, freed := c.tryToHold(r, total)
	if held {
		return nil
	}
	places := c.waitingPlaces(r)
	if freed == nil || !c.byteWaiters.TryAcquire(places) {
		return tooManyBytes()
	}
	defer c.byteWaiters.Release(places)
	timeout := time.After(stallTime)
	for lastTry := false; freed != nil && !lastTry; {
		select {
		case <-freed:
		case <-timeout:
			lastTry = true
		case <-ctx.Done():
			return limit.Canceled()
		}
		held, freed = c.tryToHold(r, total)
		if held {
			return nil
		}
	}
	return tooManyBytes()
}

// waitingPlaces is how much of the queue a request takes. Waiters keep what they hold, so if together they held
// more than a small share of the room, they would wait for each other.
func (c *Controller) waitingPlaces(r *Reservation) int64 {
	const shareOfRoom = 4
	c.mutex.Lock()
	defer c.mutex.Unlock()
	places := c.mostWaiters * int64(r.bytes) * shareOfRoom / int64(c.capacity.InFlightBytes)
	return min(max(places, 1), c.mostWaiters)
}

// tryToHold reports whether the bytes are held. If not, and waiting may help, freed is closed when it is time to try again.
func (c *Controller) tryToHold(r *Reservation, total int) (held bool, freed <-chan struct{}) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if r.dropped {
		return false, nil
	}
	if total <= r.bytes {
		return true, nil
	}
	for c.bytes-r.bytes >= int(c.capacity.InFlightBytes) {
		if !c.dropLongestStalled(1) {
			return false, c.whenPeersMayFreeBytes()
		}
	}
	c.bytes += total - r.bytes
	r.bytes = total
	return true, nil
}

// whenPeersMayFreeBytes is nil if no request that holds bytes is waiting for its peer. It needs the mutex.
func (c *Controller) whenPeersMayFreeBytes() <-chan struct{} {
	if c.longestWaiting(1) == nil {
		return nil
	}
	if c.bytesFreed == nil {
		c.bytesFreed = make(chan struct{})
	}
	return c.bytesFreed
}

func tooManyBytes() error {
	return limit.Overloaded("max-in-flight-bytes", "too many bytes are in flight")
}
