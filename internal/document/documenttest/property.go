package documenttest

import (
	"flag"
	"strconv"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// rapid takes its settings only from flags, which all tests of a package share.
var rapidFlags sync.Mutex

// Property checks a property on so many inputs, and reports the smallest one that it can find to break it.
// Every run tries the same inputs, unless -rapid.seed picks others.
func Property[V any](t rapid.TB, runs int, inputs *rapid.Generator[V], check func(*rapid.T, V)) {
	t.Helper()
	rapidFlags.Lock()
	defer rapidFlags.Unlock()
	settings := map[string]string{"rapid.checks": strconv.Itoa(runs), "rapid.nofailfile": "true"}
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		settings["rapid.seed"] = "1"
	}
	for name, value := range settings {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) { check(t, inputs.Draw(t, "input")) })
}

// ShareOfRuns scales a count of a property's runs to what is tried, since with -short rapid tries a fifth of them.
func ShareOfRuns(count int) int {
	if testing.Short() {
		return count / 5
	}
	return count
}
