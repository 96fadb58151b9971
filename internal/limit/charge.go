package limit

import (
	"math"
	"time"
)

// Work that cannot be interrupted may take this share of --max-duration at a stretch. It can start just before
// the deadline, so this is also how far past the deadline a request can run.
const stretchesPerRequest = 4

// Charge takes the price of so many units before the work starts. It refuses work that would run too long without
// a look at the clock, or hold too much memory. Units that overflow are refused too.
func (b *Budget) Charge(cost Cost, units int) error {
	duration := time.Duration(Product(int(cost.Time), units))
	if duration > b.Duration/stretchesPerRequest {
		return b.refuse(Exceeded("max-duration", "%s would take too long for the limit of %s", cost.Doing, b.Duration))
	}
	scratch := Product(cost.Scratch, units)
	if scratch > int(b.DocumentBytes) {
		return b.refuse(Exceeded("max-document-bytes", "%s would take more memory than the limit of %s", cost.Doing, b.DocumentBytes))
	}
	if err := b.keep(cost.Doing, Product(cost.Kept, units)); err != nil {
		return err
	}
	// Work counts bytes gone through, and a byte takes about a nanosecond.
	return b.Work(max(scratch, int(duration)))
}

// Keep charges bytes that compiling holds on to, where their number is known and needs no row in the table.
func (b *Budget) Keep(bytes int) error { return b.keep("compiling", bytes) }

// Release gives back kept bytes once nothing refers to them.
func (b *Budget) Release(bytes int) { b.kept -= bytes }

func (b *Budget) keep(doing string, bytes int) error {
	if bytes > b.ReplyBytes()-b.kept {
		return b.refuse(Exceeded("max-document-bytes", "%s would bring the memory that the request keeps past %d times the limit of %s",
			doing, documentsPerReply, b.DocumentBytes))
	}
	b.kept += bytes
	return nil
}

// Product multiplies counts, and stops at a number that is past every limit and can still be added to.
func Product(factors ...int) int {
	const most = math.MaxInt >> 8
	product := 1
	for _, factor := range factors {
		if factor <= 0 {
			return 0
		}
		if product > most/factor {
			product = most
		} else {
			product *= factor
		}
	}
	return product
}

// Receipt is what one piece of work spent. The cache keeps it beside what was compiled and charges it to each
// request that uses the entry, so that a request gets the same answer whether or not its program was cached.
type Receipt struct {
	kept, grown, items int
}

// Bytes is the memory that the work left behind.
func (r Receipt) Bytes() int { return r.kept + r.grown }

// Measure runs work, and returns what it spent.
func (b *Budget) Measure(work func() error) (Receipt, error) {
	before := Receipt{kept: b.kept, grown: b.grown, items: b.items}
	err := work()
	return Receipt{kept: b.kept - before.kept, grown: b.grown - before.grown, items: b.items - before.items}, err
}

// Pay charges a receipt. If the budget cannot bear it, Pay charges nothing and returns false.
func (b *Budget) Pay(r Receipt) bool {
	if b.kept+r.kept > b.ReplyBytes() || b.grown+r.grown > b.ReplyBytes() || b.items+r.items > b.Items {
		return false
	}
	b.kept += r.kept
	b.grown += r.grown
	b.items += r.items
	return true
}
