package limit_test

import (
	"context"
	"errors"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

func TestFlagsDefaultToDefaults(t *testing.T) {
	var limits limit.Limits
	if _, err := kong.Must(&limits).Parse(nil); err != nil || limits != limit.Defaults() {
		t.Errorf("got %+v, %v", limits, err)
	}
}

func TestBytes(t *testing.T) {
	for text, want := range map[string]string{
		"16MiB": "16MiB", "2048Ki": "2MiB", "1Gi": "1GiB", "1000": "1000 bytes", "0": "0 bytes",
		"16MB": "", "-1": "", "1.5GiB": "", "": "", "9000000000000GiB": "",
	} {
		var size limit.Bytes
		if err := size.UnmarshalText([]byte(text)); (err != nil) != (want == "") || err == nil && size.String() != want {
			t.Errorf("%q: got %s, %v; want %q", text, size, err, want)
		}
	}
}

func TestGrowthIsSummedOverDocuments(t *testing.T) {
	limits := limit.Defaults()
	budget := limit.NewBudget(t.Context(), &limits)
	if err := budget.Grow(limits.ReplyBytes(), 0); err != nil {
		t.Fatal(err)
	}
	if budget.Grow(1, 0) == nil {
		t.Error("the budget should be spent")
	}
}

// countingPermit grants every turn, and counts them.
type countingPermit struct{ turns int }

func (p *countingPermit) BeginHeavyWork(context.Context) error {
	p.turns++
	return nil
}

func (*countingPermit) CheckMemory(*limit.Limits, int) error { return nil }

func TestOnlyHeavyWorkAsksForATurn(t *testing.T) {
	const light, heavy = 1 << 20, 16 << 20
	for name, c := range map[string]struct {
		spend func(*limit.Budget) error
		turns int
	}{
		"light work":       {func(b *limit.Budget) error { return b.Work(light) }, 0},
		"a small value":    {func(b *limit.Budget) error { return b.WaitForRoom(light) }, 0},
		"heavy work":       {func(b *limit.Budget) error { return b.Work(heavy) }, 1},
		"a large value":    {func(b *limit.Budget) error { return b.WaitForRoom(heavy) }, 1},
		"heavy work twice": {func(b *limit.Budget) error { return errors.Join(b.Work(heavy), b.Work(heavy)) }, 1},
	} {
		permit := new(countingPermit)
		err := c.spend(limit.NewBudget(t.Context(), new(limit.Defaults())).WithPermit(permit))
		if err != nil || permit.turns != c.turns {
			t.Errorf("%s: got %d turns and %v, want %d turns", name, permit.turns, err, c.turns)
		}
	}
}
