package limit

import (
	"context"
	"time"
)

type clockKey struct{}

// WithClock returns a context whose budgets take the time from now, and ask for it at every charge. A test can so
// end a request at any point.
func WithClock(ctx context.Context, now func() time.Time) context.Context {
	return context.WithValue(ctx, clockKey{}, now)
}

func clockOf(ctx context.Context) func() time.Time {
	clock, _ := ctx.Value(clockKey{}).(func() time.Time)
	return clock
}

func (b *Budget) now() time.Time {
	if b.clock != nil {
		return b.clock()
	}
	return time.Now()
}
