package inflight

import (
	"context"
	"errors"
	"time"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

// BeginHeavyWork waits for the request's turn, unless it has it already. It gives up after half
// of the time that ctx has left. It makes a Reservation a limit.Permit.
func (r *Reservation) BeginHeavyWork(ctx context.Context) error {
	if r.heavy {
		return nil
	}
	if err := r.controller.awaitTurn(ctx); err != nil {
		return err
	}
	r.heavy = true
	r.controller.heavyRunning.Add(1)
	return nil
}

// EndHeavyWork lets the next heavy request run. Call it before sending a reply, which the peer may be slow to read.
func (r *Reservation) EndHeavyWork() {
	if r.heavy {
		r.heavy = false
		r.controller.heavyRunning.Add(-1)
		r.controller.heavy.Release(1)
	}
}

func (c *Controller) awaitTurn(ctx context.Context) error {
	if ctx.Err() == nil && c.heavy.TryAcquire(1) {
		return nil
	}
	if !c.heavyWaiters.TryAcquire(1) {
		return tooMuchHeavyWork()
	}
	defer c.heavyWaiters.Release(1)
	// A turn that came too late would end in a refusal that blames the request for its time.
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(deadline)/2)
		defer cancel()
	}
	err := c.heavy.Acquire(ctx, 1)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, context.Canceled):
		return limit.Canceled()
	default:
		return tooMuchHeavyWork()
	}
}

func tooMuchHeavyWork() error {
	return limit.Overloaded("max-heavy-requests", "too many heavy requests are running")
}
