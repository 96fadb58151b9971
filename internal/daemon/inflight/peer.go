package inflight

import (
	"time"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

// A peer that takes stallTime to send or read ProgressBytes is stalled. It is dropped only when another
// request needs what it holds, so a slow peer is served while the server has room.
const (
	ProgressBytes = 256 << 10
	stallTime     = 2 * time.Second
)

// Peer is the other end of a request.
type Peer interface {
	// Interrupt makes the read or write that the request is blocked in fail. Another request's goroutine calls it.
	Interrupt()
}

// peerWait is the zero value unless a request is reading from its peer or writing to it.
type peerWait struct {
	peer  Peer
	since time.Time
}

// BeginPeerWait says that the request is about to read from its peer or write to it.
// Call it again after each ProgressBytes, to show that the peer is not stalled.
func (r *Reservation) BeginPeerWait(peer Peer) {
	wait := peerWait{peer: peer, since: time.Now()}
	r.controller.mutex.Lock()
	defer r.controller.mutex.Unlock()
	r.wait = wait
}

// EndPeerWait says that the reading or writing is over. It fails if the peer was dropped meanwhile.
func (r *Reservation) EndPeerWait() error {
	r.controller.mutex.Lock()
	defer r.controller.mutex.Unlock()
	r.wait = peerWait{}
	if r.dropped {
		return limit.Overloaded("max-in-flight-bytes", "the connection stalled while other requests needed its room")
	}
	return nil
}

// longestWaiting returns the request that has waited longest for its peer, of those that hold at least
// minimumBytes, or nil. It needs the mutex.
func (c *Controller) longestWaiting(minimumBytes int) *Reservation {
	var longest *Reservation
	for r := range c.admitted {
		if r.wait.peer == nil || r.bytes < minimumBytes {
			continue
		}
		if longest == nil || r.wait.since.Before(longest.wait.since) {
			longest = r
		}
	}
	return longest
}

// dropLongestStalled reports whether there was a stalled request to drop. It needs the mutex.
func (c *Controller) dropLongestStalled(minimumBytes int) bool {
	r := c.longestWaiting(minimumBytes)
	if r == nil || time.Since(r.wait.since) < stallTime {
		return false
	}
	r.dropped = true
	r.wait.peer.Interrupt()
	c.remove(r)
	return true
}
