package pattern_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

func TestLongAndShortTextsMatchAlikeAndLongOnesCanBeStopped(t *testing.T) {
	compiled, err := pattern.Compile(documenttest.Budget(), `(é+)(x)?-(\d{1,20})$`)
	if err != nil {
		t.Fatal(err)
	}
	long := strings.Repeat(" ", 200_000)
	for _, padding := range []string{"", long} {
		got, err := compiled.Find(documenttest.Budget(), padding+"éé-42")
		if want := []string{"éé-42", "éé", "", "42"}; err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
	left, cancel := context.WithCancel(t.Context())
	cancel()
	if got, err := compiled.Find(limit.NewBudget(left, new(limit.Defaults())), long+"é-1"); got != nil || fault.From(err).Code != fault.Canceled {
		t.Errorf("a canceled match gave %q, %v", got, err)
	}
}

func TestRefusals(t *testing.T) {
	for expression, want := range map[string]fault.Code{
		"*a": fault.InvalidRequest,
		"(?i)" + strings.Repeat("[B-\U0001e942]", 4000):       fault.LimitExceeded,
		"(?si:" + strings.Repeat(`[B-\x{1e942}]`, 4000) + ")": fault.LimitExceeded,
		"(":                              fault.InvalidRequest,
		strings.Repeat("a{1000}", 200):   fault.LimitExceeded,
		strings.Repeat("(a)", 5000):      fault.LimitExceeded,
		strings.Repeat(`\pL`, 1_000_000): fault.LimitExceeded,
	} {
		if _, err := pattern.Compile(documenttest.Budget(), expression); err == nil || fault.From(err).Code != want {
			t.Errorf("%.20s: got %v, want %s", expression, err, want)
		}
	}
}
