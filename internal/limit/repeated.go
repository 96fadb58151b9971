package limit

import "time"

// The costs of steps that go through a whole document, or run once for each part of one.
var (
	// A value that `where` looks at.
	SearchedValue = Cost{Doing: "searching for the objects that `where` asks for", Time: 25 * time.Nanosecond}
	// A value that a guard compares.
	GuardedValue = Cost{Doing: "checking the steps against their guards", Time: 50 * time.Nanosecond}
	// A level of a path in allowWrites or denyWrites.
	GuardLevel = Cost{Doing: "compiling the guards", Time: 500 * time.Nanosecond, Kept: 512}
	// A key or an item that a strategic merge goes through.
	MergedValue = Cost{Doing: "the strategic merges", Time: 600 * time.Nanosecond}
	// A step on one of the targets that `where` or `within` gives it.
	NarrowedStep = Cost{Doing: "running the steps on each of their targets", Time: 2 * time.Microsecond}
	// A byte of a string that `within` reads and edits.
	EmbeddedByte = Cost{Doing: "editing the documents that `within` opens", Time: 20 * time.Nanosecond}
	// A value in that string.
	EmbeddedValue = Cost{Doing: EmbeddedByte.Doing, Time: 2 * time.Microsecond}
)

// ChargeRepeated is Charge for work that each of thousands of steps may ask for again. All of it together counts as
// one stretch, so that such a request is refused early and does not hold a core until its deadline.
func (b *Budget) ChargeRepeated(cost Cost, units int) error {
	b.repeated += time.Duration(Product(int(cost.Time), units))
	if b.repeated > b.Duration/stretchesPerRequest {
		return Exceeded("max-duration", "%s would take too long for the limit of %s", cost.Doing, b.Duration)
	}
	return b.Charge(cost, units)
}

// Meter makes repeated charges in batches, for a loop whose rounds take less time than a charge.
type Meter struct {
	Budget  *Budget
	Cost    Cost
	pending int
}

const unitsPerBatch = 256

// Add counts some units before their work.
func (m *Meter) Add(units int) error {
	m.pending += units
	if m.pending < unitsPerBatch {
		return nil
	}
	return m.Flush()
}

// Flush charges the units that are left over.
func (m *Meter) Flush() error {
	units := m.pending
	m.pending = 0
	return m.Budget.ChargeRepeated(m.Cost, units)
}
