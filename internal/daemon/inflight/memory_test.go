package inflight_test

import (
	"testing"

	"github.com/patchbay-dev/patchbay/internal/daemon/inflight"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// heldBytes is a gauge of a heap that does not change.
type heldBytes int

func (h heldBytes) Fits(more, most int) bool { return int(h)+more <= most }

func TestOnlyARequestThatIsAloneIsBlamedForTheMemory(t *testing.T) {
	limits := new(limit.Defaults())
	each := limits.MemoryBytes()
	c := inflight.New(inflight.Capacity{Requests: 8, InFlightBytes: limit.MiB, HeavyRequests: 2, Gauge: heldBytes(each * 3 / 2)})
	first, second := admit(t, c), admit(t, c)
	assertOK(t, first.BeginHeavyWork(t.Context()))
	assertOK(t, second.BeginHeavyWork(t.Context()))
	assertOK(t, first.CheckMemory(limits, 0))
	assertRefused(t, first.CheckMemory(limits, 1), "max-heavy-requests")

	second.Release()
	if err := first.CheckMemory(limits, 0); err == nil || fault.From(err).Code != fault.LimitExceeded {
		t.Errorf("alone, it gets %v", err)
	}

	for range 6 {
		admit(t, c)
	}
	assertRefused(t, first.CheckMemory(limits, 0), "max-heavy-requests")
}
