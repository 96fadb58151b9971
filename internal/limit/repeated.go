package limit

import "time"

// ChargeRepeated is Charge for work that each of thousands of steps may ask for again. All of it together counts as
// one stretch, so that such a request is refused early and does not hold a core until its deadline.
func (b *Budget) ChargeRepeated(cost Cost, units int) error {
	b.repeated += time.Duration(Product(int(cost.Time), units))
	if b.repeated > b.Duration/stretchesPerRequest {
		return b.refuse(Exceeded("max-duration", "%s would take too long for the limit of %s", cost.Doing, b.Duration))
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
