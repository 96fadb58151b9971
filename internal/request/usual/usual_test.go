package usual

import (
	"errors"
	"strconv"
	"strings"
	"testing"
)

func TestWhatIsWorkedOutAgain(t *testing.T) {
	for name, c := range map[string]struct {
		text   string
		err    error
		others int
		calls  int
	}{
		"a short text is not":        {text: "a", calls: 1},
		"a long one":                 {text: strings.Repeat("a", LongestText+1), calls: 2},
		"one that fails":             {text: "a", err: errors.ErrUnsupported, calls: 2},
		"one that many others trail": {text: "a", others: mostTexts, calls: 2},
	} {
		t.Run(name, func(t *testing.T) {
			var results Results[string]
			calls := 0
			for range 2 {
				got, err := results.Get(c.text, func() (string, error) {
					calls++
					return "result", c.err
				})
				if got != "result" || !errors.Is(err, c.err) {
					t.Errorf("got %q, %v", got, err)
				}
				for i := range c.others {
					_, _ = results.Get(strconv.Itoa(i), func() (string, error) { return "other", nil })
				}
			}
			if calls != c.calls {
				t.Errorf("it was worked out %d times, want %d", calls, c.calls)
			}
		})
	}
}
