package limit_test

import (
	"testing"
	"testing/synctest"

	"github.com/alecthomas/kong"

	"github.com/patchbay-dev/patchbay/internal/fault"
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
	if budget.Grow(1, 0) == nil || budget.Fork().Grow(1, 0) != nil {
		t.Error("the budget should be spent, and a fork of it fresh")
	}
}

func TestHeavyRequestsTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const heavy = 16 << 20
		lane := limit.NewLane(1, 1)
		admit := func() (*limit.Budget, *limit.Ticket) {
			ctx, ticket := lane.Admit(t.Context())
			return limit.NewBudget(ctx, new(limit.Defaults())), ticket
		}
		first, firstTicket := admit()
		light, _ := admit()
		if first.CheckSize(heavy) != nil || first.Work(heavy) != nil || light.Work(1<<20) != nil {
			t.Fatal("an empty lane, or a light request, was held up")
		}
		second, _ := admit()
		if err := second.Work(heavy); err == nil || fault.From(err).Code != fault.Overloaded {
			t.Fatalf("a full lane gave %v", err)
		}
		third, _ := admit()
		go func() {
			synctest.Wait()
			if fourth, _ := admit(); fourth.Work(heavy) == nil {
				t.Error("a full queue took one more")
			}
			firstTicket.Release()
		}()
		if err := third.CheckSize(heavy); err != nil {
			t.Fatalf("a lane that emptied in time gave %v", err)
		}
	})
}
