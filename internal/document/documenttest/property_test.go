package documenttest

import (
	"testing"

	"pgregory.net/rapid"
)

// quiet is a test that is meant to fail.
type quiet struct {
	*testing.T
	failed bool
}

func (q *quiet) Errorf(string, ...any) { q.failed = true }
func (q *quiet) Logf(string, ...any)   {}

func TestAFailingInputShrinks(t *testing.T) {
	test := &quiet{T: t}
	last := 0
	Property(test, 100, rapid.IntRange(0, 1<<30), func(t *rapid.T, n int) {
		last = n
		if last >= 1000 {
			t.Fail()
		}
	})
	if !test.failed || last != 1000 {
		t.Errorf("failed: %t, with %d; want a failure with 1000", test.failed, last)
	}
}
