package limit

import "time"

// Cost is the price of one unit of some work that input can enlarge. Budget.Charge takes it before the work starts.
// A price is meant to be about the worst that one unit takes on one core of an ordinary server.
type Cost struct {
	// Doing names the work in a refusal: "compiling the regexp".
	Doing string
	// Time is how long the work runs without looking at the clock.
	Time time.Duration
	// Scratch is the bytes that it holds until it returns.
	Scratch int
	// Kept is the bytes that stay, for the rest of the request or in the cache.
	Kept int
}

// The table of costs. Each comment names the unit.
var (
	// A step of a spec or Composition, with patch sets expanded.
	CompiledStep = Cost{Doing: "compiling the steps", Kept: 1 << 10}
)
