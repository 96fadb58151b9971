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

// Budget is what one request has left to spend. It is not safe for concurrent use.
type Budget struct {
	*Limits
	ctx      context.Context
	deadline time.Time
	clock    func() time.Time // nil but in tests
	permit   Permit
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

// BeginItem gives the next item of a batch or a stream every limit afresh, but the one on time.
func (b *Budget) BeginItem() {
	*b = Budget{Limits: b.Limits, ctx: b.ctx, deadline: b.deadline, clock: b.clock, permit: b.permit, work: b.work, workDone: b.workDone}
}

// Work notes that about size bytes are to be gone through, and fails once the time is up or the caller has left.
func (b *Budget) Work(size int) error {
	b.work += max(size, minimumWork)
	if b.work < workPerClockRead && b.clock == nil {
		return nil
	}
	b.workDone += b.work
	b.work = 0
	if b.workDone > HeavyBytes {
		if err := b.beginHeavyWork(); err != nil {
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
		return err
	}
	return b.beginHeavyWork()
}

// CheckTime fails if the time is up or the caller has left.
func (b *Budget) CheckTime() error {
	if b.ctx.Err() != nil {
		return Canceled()
	}
	if !b.now().Before(b.deadline) {
		return Exceeded("max-duration", "the request ran longer than the limit of %s", b.Duration)
	}
	return nil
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
		return b.ReplyTooLarge()
	}
	if err := b.CheckItems(b.items); err != nil {
		return err
	}
	return b.Work(max(items, 0) * bytesPerItem)
}

// CELCostLeft is how much work CEL may still do.
func (b *Budget) CELCostLeft() int { return max(b.CELCost-b.celCost, 0) }

// SpendCEL charges work done by CEL.
func (b *Budget) SpendCEL(cost int) error {
	b.celCost += cost
	if b.celCost > b.CELCost {
		return Exceeded("max-cel-cost", "CEL expressions cost more than the limit of %d", b.CELCost)
	}
	return b.Work(cost * minimumWork)
}
