package limit

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/fault"
)

// HeavyBytes is the most that a request may build or go through before it counts as heavy.
const HeavyBytes = 4 << 20

// Permit makes a server's heavy requests take turns. A small body can ask for a lot of work, so limits on bodies
// do not bound memory. Taking turns does, and it leaves processor time for the light requests.
type Permit interface {
	// BeginHeavyWork waits for the request's turn, and gives up when ctx ends.
	BeginHeavyWork(ctx context.Context) error
	// CheckMemory refuses a request that has its turn, if it may not hold some more bytes than it does.
	CheckMemory(limits *Limits, more int) error
}

// Prices bound each kind of work, but not what they hold together, so a server measures that once for this much work.
const workPerMemoryCheck = 256 << 10

// turn is a request's place among the heavy ones. It lasts to the end of the request.
type turn struct {
	permit    Permit
	isTaken   bool
	nextCheck int   // of memory, in bytes of work
	refusal   error // for want of memory
}

// WithPermit makes the budget wait for its turn once its work is heavy, and returns it. The permit may be nil.
func (b *Budget) WithPermit(permit Permit) *Budget {
	b.turn.permit = permit
	return b
}

// CountsMemory is false outside a server, where Reserve refuses nothing and so needs no estimate.
func (b *Budget) CountsMemory() bool { return b.turn.permit != nil }

// Reserve is for work that takes about so many bytes at a stretch, which on a server must fit the request's memory.
func (b *Budget) Reserve(bytes int) error {
	if !b.CountsMemory() || bytes+b.workDone <= HeavyBytes {
		return b.refusal
	}
	if err := b.refuse(b.CheckMemory(bytes)); err != nil { // without waiting for a turn
		return err
	}
	if err := b.refuse(b.beginHeavyWork()); err != nil {
		return err
	}
	if bytes < workPerMemoryCheck && b.workDone < b.turn.nextCheck {
		return nil
	}
	b.turn.nextCheck = b.workDone + workPerMemoryCheck
	b.turn.refusal = b.turn.permit.CheckMemory(b.Limits, bytes)
	return b.refuse(b.turn.refusal)
}

// beginHeavyWork waits for the request's turn for as long as the request has time.
func (b *Budget) beginHeavyWork() error {
	if b.turn.permit == nil || b.turn.isTaken {
		return nil
	}
	if err := b.CheckTime(); err != nil { // or a request whose time is up would be told to try again
		return err
	}
	ctx, cancel := b.Context()
	defer cancel()
	err := b.turn.permit.BeginHeavyWork(ctx)
	b.turn.isTaken = err == nil
	return err
}

// Overloaded is a refusal that has nothing to do with the request, and names the setting behind it.
func Overloaded(setting, cause string) *fault.Error {
	refusal := Exceeded(setting, "%s; try again shortly", cause)
	refusal.Code = fault.Overloaded
	return refusal
}

// Canceled is the error of a request whose caller has left.
func Canceled() error { return fault.New(fault.Canceled, "", "the request was canceled") }
