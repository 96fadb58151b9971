package limit

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/fault"
)

// A request that builds or goes through more bytes than this is heavy.
const heavyWork = 4 << 20

// Lane is where heavy requests take turns. A small body can ask for a lot of work, so limits on bodies do
// not bound memory; a lane does, and it leaves processor time for the light requests that never enter it.
type Lane struct {
	places, queue chan struct{}
}

// NewLane returns a lane for so many requests at a time, and for so many more to wait.
func NewLane(width, waiting int) *Lane {
	return &Lane{places: make(chan struct{}, width), queue: make(chan struct{}, max(waiting, 1))}
}

// Ticket is one request's right to enter a lane.
type Ticket struct {
	lane    *Lane
	entered bool
}

type ticketKey struct{}

// Admit returns a context under which budgets enter the lane once they are heavy. Release the ticket afterwards.
func (l *Lane) Admit(ctx context.Context) (context.Context, *Ticket) {
	ticket := &Ticket{lane: l}
	return context.WithValue(ctx, ticketKey{}, ticket), ticket
}

// Release leaves the lane, if the request entered it.
func (t *Ticket) Release() {
	if t.entered {
		t.entered = false
		<-t.lane.places
	}
}

// enterLane waits for a place for as long as the request has time.
func (b *Budget) enterLane() error {
	ticket, _ := b.ctx.Value(ticketKey{}).(*Ticket)
	if ticket == nil || ticket.entered {
		return nil
	}
	select {
	case ticket.lane.queue <- struct{}{}:
		defer func() { <-ticket.lane.queue }()
	default:
		return laneFull()
	}
	ctx, cancel := b.Context()
	defer cancel()
	select {
	case ticket.lane.places <- struct{}{}:
		ticket.entered = true
		return nil
	case <-ctx.Done():
		if b.ctx.Err() != nil {
			return b.CheckTime()
		}
		return laneFull()
	}
}

func laneFull() error { return Overloaded("max-heavy-requests", "too many heavy requests are running") }

// Overloaded is a refusal that has nothing to do with the request, and names the setting behind it.
func Overloaded(setting, cause string) *fault.Error {
	refusal := Exceeded(setting, "%s; try again shortly", cause)
	refusal.Code = fault.Overloaded
	return refusal
}
