package main

import (
	"os"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// The collector runs each time the heap doubles. A server that keeps next to nothing would so collect every
// few hundred requests, at a fixed cost each time. The ballast counts as heap and spaces the runs out; it is
// never touched, so it takes no memory itself.
const ballastBytes = 24 << 20

var ballast []byte //nolint:unused // its only job is to stay reachable

// tuneMemory fits the garbage collector to the container, unless GOMEMLIMIT or GOGC say otherwise.
// Go itself fits GOMAXPROCS to the container's processor limit.
func tuneMemory() {
	_, _ = memlimit.Set() // outside a container there is no limit to find
	if os.Getenv("GOGC") == "" {
		ballast = make([]byte, ballastBytes)
	}
}
