package limit

import (
	"context"
	"time"
)

// Reading the clock costs as much as a small step, so it is read once for this many bytes of work.
const (
	workPerClockRead = 16 << 10
	minimumWork      = 256
	bytesPerItem     = 64
)

// Budget is what one request has left to spend. It remembers its first refusal, and gives that from then on.
// It is not safe for concurrent use.
type Budget struct {
	*Limits
	ctx      context.Context
	deadline time.Time
	clock    func() time.Time // nil but in tests
	turn     turn
	refusal  error
	work     int // since the clock was read
	workDone int
	items    int
	grown    int
	kept     int
	celCost  int
	repeated time.Duration
}

// NewBudget starts the clock on a request, which also ends when ctx does.
func NewBudget(ctx context.Context, limits *Limits) *Budget {
	return &Budget{Limits: limits, ctx: ctx, deadline: time.Now().Add(limits.Duration), clock: clockOf(ctx)}
}

// BeginItem gives the next item of a batch or a stream every limit afresh, but those on time and memory.
func (b *Budget) BeginItem() {
	*b = Budget{Limits: b.Limits, ctx: b.ctx, deadline: b.deadline, clock: b.clock, turn: b.turn, work: b.work, workDone: b.workDone}
	b.refusal = b.turn.refusal
}

// Err returns the first refusal, or nil. A walk can so ask when to stop, and need keep no error of its own.
func (b *Budget) Err() error { return b.refusal }

// Stop takes an error that ends the request for a refusal, unless it is nil or there has been one.
func (b *Budget) Stop(err error) {
	if b.refusal == nil {
		b.refusal = err
	}
}

func (b *Budget) refuse(err error) error {
	b.Stop(err)
	return b.refusal
}

// Work notes that about size bytes are to be gone through, and fails once the time is up or the caller has left.
func (b *Budget) Work(size int) error {
	b.work += max(size, minimumWork)
	if b.work < workPerClockRead && b.clock == nil {
		return b.refusal
	}
	b.workDone += b.work
	b.work = 0
	if b.workDone > HeavyBytes {
		if err := b.Reserve(0); err != nil {
			return err
		}
	}
	return b.CheckTime()
}

// CheckDeadline is for a loop whose turns are cheap. It reads the clock only now and then.
func (b *Budget) CheckDeadline() error { return b.Work(minimumWork) }

// WaitForRoom refuses to build a document or value of this size, or waits for the turn to build a large one.
func (b *Budget) WaitForRoom(size int) error {
	if err := b.CheckSize(size); err != nil || size <= HeavyBytes {
		return b.refuse(err)
	}
	return b.refuse(b.beginHeavyWork())
}

// CheckTime fails if the time is up or the caller has left.
func (b *Budget) CheckTime() error {
	if b.ctx.Err() != nil {
		return b.refuse(Canceled())
	}
	if !b.now().Before(b.deadline) {
		return b.refuse(Exceeded("max-duration", "the request ran longer than the limit of %s", b.Duration))
	}
	return b.refusal
}

// Context ends with the request's time, for libraries that can be interrupted. Call CheckTime to learn why.
func (b *Budget) Context() (context.Context, context.CancelFunc) {
	return context.WithDeadline(b.ctx, b.deadline)
}

// Grow charges what a write adds to a document. Bytes may be negative. They are summed over all documents,
// because a render builds many that are each within the limit.
func (b *Budget) Grow(bytes, items int) error {
	b.grown += bytes
	b.items += max(items, 0)
	if b.grown > b.ReplyBytes() {
		return b.refuse(b.ReplyTooLarge())
	}
	if err := b.CheckItems(b.items); err != nil {
		return b.refuse(err)
	}
	return b.Work(max(items, 0) * bytesPerItem)
}

// CELCostLeft is how much work CEL may still do.
func (b *Budget) CELCostLeft() int { return max(b.CELCost-b.celCost, 0) }

// SpendCEL charges work done by CEL.
func (b *Budget) SpendCEL(cost int) error {
	b.celCost += cost
	if b.celCost > b.CELCost {
		return b.refuse(Exceeded("max-cel-cost", "CEL expressions cost more than the limit of %d", b.CELCost))
	}
	return b.Work(cost * minimumWork)
}
