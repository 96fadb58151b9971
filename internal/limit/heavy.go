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
}

// WithPermit makes the budget wait for its turn once its work is heavy, and returns it. The permit may be nil.
func (b *Budget) WithPermit(permit Permit) *Budget {
	b.permit = permit
	return b
}

// beginHeavyWork waits for the request's turn for as long as the request has time.
func (b *Budget) beginHeavyWork() error {
	if b.permit == nil {
		return nil
	}
	if err := b.CheckTime(); err != nil { // or a request whose time is up would be told to try again
		return err
	}
	ctx, cancel := b.Context()
	defer cancel()
	err := b.permit.BeginHeavyWork(ctx)
	if err == nil {
		b.permit = nil // the turn lasts to the end of the request
	}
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
