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
func Property[V any, R *rapid.T | *testing.T](t *testing.T, runs int, inputs *rapid.Generator[V], check func(R, V)) {
	t.Helper()
	if check, ok := any(check).(func(*testing.T, V)); ok {
		for seed := 0; seed < runs && !t.Failed(); seed++ {
			check(t, inputs.Example(seed))
		}
		return
	}
	checkWithRapid(t, runs, func(t *rapid.T) { any(check).(func(*rapid.T, V))(t, inputs.Draw(t, "input")) })
}

func checkWithRapid(t rapid.TB, runs int, property func(*rapid.T)) {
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
	rapid.Check(t, property)
}
