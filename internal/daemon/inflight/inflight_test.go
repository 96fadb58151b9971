package inflight_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/patchbay-dev/patchbay/internal/daemon/inflight"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

const megabyte = 1 << 20

// newController has room for a megabyte and one heavy request, and lets one request wait for each.
func newController(requests int) *inflight.Controller {
	return inflight.New(inflight.Capacity{Requests: requests, InFlightBytes: limit.MiB, HeavyRequests: 1})
}

func admit(t *testing.T, c *inflight.Controller) *inflight.Reservation {
	t.Helper()
	reservation, err := c.Admit()
	assertOK(t, err)
	return reservation
}

func holding(t *testing.T, c *inflight.Controller, bytes int) *inflight.Reservation {
	t.Helper()
	reservation := admit(t, c)
	assertOK(t, reservation.HoldBytes(t.Context(), bytes))
	return reservation
}

func assertOK(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func assertRefused(t *testing.T, err error, setting string) {
	t.Helper()
	if err == nil || fault.From(err).Code != fault.Overloaded || fault.From(err).Limit != setting {
		t.Errorf("got %v, want a refusal for --%s", err, setting)
	}
}

type peer struct{ interrupted bool }

func (p *peer) Interrupt() { p.interrupted = true }

func TestRequestsPastTheCountAreRefused(t *testing.T) {
	c := newController(1)
	first := admit(t, c)
	_, err := c.Admit()
	assertRefused(t, err, "max-requests")

	first.Release()
	first.Release()
	admit(t, c)
	_, err = c.Admit()
	assertRefused(t, err, "max-requests")
}

func TestLargeRequestsShutOutOnlyEachOther(t *testing.T) {
	c := newController(8)
	large := holding(t, c, 5*megabyte)
	assertOK(t, large.HoldBytes(t.Context(), 6*megabyte))
	holding(t, c, inflight.SmallBytes)
	assertRefused(t, admit(t, c).HoldBytes(t.Context(), inflight.SmallBytes+1), "max-in-flight-bytes")

	large.Release()
	holding(t, c, 5*megabyte)
}

func TestHeavyRequestsTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newController(8)
		first := admit(t, c)
		assertOK(t, first.BeginHeavyWork(t.Context()))
		assertOK(t, first.BeginHeavyWork(t.Context()))

		brief, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		assertRefused(t, admit(t, c).BeginHeavyWork(brief), "max-heavy-requests")
		assertOK(t, brief.Err())

		second, third := admit(t, c), admit(t, c)
		go func() {
			synctest.Wait()
			assertRefused(t, third.BeginHeavyWork(t.Context()), "max-heavy-requests")
			first.Release()
		}()
		assertOK(t, second.BeginHeavyWork(t.Context()))
	})
}

func TestACallerThatLeavesStopsWaiting(t *testing.T) {
	c := newController(8)
	busy := holding(t, c, megabyte)
	assertOK(t, busy.BeginHeavyWork(t.Context()))
	busy.BeginPeerWait(new(peer))
	left, cancel := context.WithCancel(t.Context())
	cancel()
	for _, err := range []error{admit(t, c).BeginHeavyWork(left), admit(t, c).HoldBytes(left, megabyte)} {
		if err == nil || fault.From(err).Code != fault.Canceled {
			t.Errorf("got %v, want the code %s", err, fault.Canceled)
		}
	}
}

func TestAStalledPeerGivesUpItsBytes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newController(8)
		small, large := new(peer), new(peer)
		admit(t, c).BeginPeerWait(small)
		stalled := holding(t, c, megabyte)
		stalled.BeginPeerWait(large)

		holding(t, c, megabyte)
		if !large.interrupted || small.interrupted {
			t.Errorf("interrupted: the large request %t, the small one %t", large.interrupted, small.interrupted)
		}
		assertRefused(t, stalled.EndPeerWait(), "max-in-flight-bytes")
		stalled.Release()
		assertRefused(t, admit(t, c).HoldBytes(t.Context(), megabyte), "max-in-flight-bytes")
	})
}

func TestAStalledPeerGivesUpItsPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newController(1)
		stalled := new(peer)
		admit(t, c).BeginPeerWait(stalled)
		_, err := c.Admit()
		assertRefused(t, err, "max-requests")

		time.Sleep(time.Minute)
		if stalled.interrupted {
			t.Error("the peer was dropped while nobody needed its place")
		}
		admit(t, c)
		if !stalled.interrupted {
			t.Error("the peer was not dropped")
		}
	})
}

func TestAPeerThatMakesProgressIsKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newController(8)
		steady, sender := holding(t, c, megabyte), new(peer)
		go func() {
			for range 3 {
				steady.BeginPeerWait(sender)
				time.Sleep(time.Second)
			}
			if err := steady.EndPeerWait(); err != nil || sender.interrupted {
				t.Errorf("the peer was dropped: %v", err)
			}
			steady.Release()
		}()
		synctest.Wait()
		assertRefused(t, admit(t, c).HoldBytes(t.Context(), megabyte), "max-in-flight-bytes")
		holding(t, c, megabyte) // waits for the steady request to finish
	})
}

func TestWaitersHoldLittleOfTheRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newController(512)
		first, second := holding(t, c, megabyte/4), holding(t, c, megabyte/4)
		sending := holding(t, c, megabyte)
		sending.BeginPeerWait(new(peer))
		go func() {
			synctest.Wait()
			assertRefused(t, second.HoldBytes(t.Context(), megabyte), "max-in-flight-bytes")
			sending.Release()
		}()
		assertOK(t, first.HoldBytes(t.Context(), megabyte))
	})
}
