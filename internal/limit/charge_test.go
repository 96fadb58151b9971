package limit_test

import (
	"errors"
	"math"
	"testing"
	"time"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

func smallBudget(t *testing.T) *limit.Budget {
	limits := limit.Defaults()
	limits.DocumentBytes = 1000
	limits.Duration = time.Hour
	return limit.NewBudget(t.Context(), &limits)
}

func refusedBy(err error) string {
	if err == nil {
		return ""
	}
	return fault.From(err).Limit
}

func TestCharge(t *testing.T) {
	for name, c := range map[string]struct {
		cost    limit.Cost
		charges []int
		want    string // the setting that refuses the last charge
	}{
		"a quarter of the time, again and again": {limit.Cost{Time: time.Minute}, []int{15, 15, 15, 15, 15}, ""},
		"more than a quarter of the time":        {limit.Cost{Time: time.Minute}, []int{16}, "max-duration"},
		"scratch does not add up":                {limit.Cost{Scratch: 10}, []int{100, 100, 100, 100, 100}, ""},
		"too much scratch":                       {limit.Cost{Scratch: 10}, []int{101}, "max-document-bytes"},
		"all that may be kept":                   {limit.Cost{Kept: 10}, []int{300, 100}, ""},
		"what is kept adds up":                   {limit.Cost{Kept: 10}, []int{300, 101}, "max-document-bytes"},
		"units that overflow":                    {limit.Cost{Kept: 4}, []int{math.MaxInt/2 + 1}, "max-document-bytes"},
	} {
		t.Run(name, func(t *testing.T) {
			budget := smallBudget(t)
			var err error
			for _, units := range c.charges {
				if err != nil {
					t.Fatalf("refused early: %v", err)
				}
				err = budget.Charge(c.cost, units)
			}
			if got := refusedBy(err); got != c.want {
				t.Errorf("refused by %q, want %q", got, c.want)
			}
		})
	}
}

func TestAReceiptCostsWhatTheWorkDid(t *testing.T) {
	first := smallBudget(t)
	receipt, err := first.Measure(func() error { return first.Keep(3000) })
	if err != nil || receipt.Bytes() != 3000 {
		t.Fatalf("got %d bytes, %v", receipt.Bytes(), err)
	}
	second := smallBudget(t)
	if !second.Pay(receipt) || second.Pay(receipt) {
		t.Error("the budget should bear the receipt once, and not twice")
	}
	if second.Keep(1000) != nil || second.Keep(1) == nil {
		t.Error("exactly 1000 bytes should be left")
	}
}

func TestABudgetRemembersItsFirstRefusalUntilTheNextItem(t *testing.T) {
	budget := smallBudget(t)
	first := budget.WaitForRoom(1001)
	for _, later := range []error{budget.Err(), budget.Work(1), budget.Grow(1, 1), budget.SpendCEL(math.MaxInt32), budget.CheckTime()} {
		if first == nil || !errors.Is(later, first) {
			t.Errorf("got %v after %v", later, first)
		}
	}
	if budget.BeginItem(); budget.Work(1) != nil {
		t.Errorf("the next item gets %v", budget.Err())
	}
}
