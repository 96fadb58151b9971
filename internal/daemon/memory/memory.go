// Package memory sets the garbage collector up for a server.
package memory

import (
	"os"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Go collects each time the heap has doubled, which suits a server badly at both ends. A small heap would be
// collected every few hundred requests, at a fixed cost each time; a flood of heavy requests would have
// hundreds of megabytes doubled. So the heap grows by half, and a ballast that counts as heap spaces the
// collections of a small one. The ballast is never touched, so it takes no memory itself, but it counts toward
// a memory limit, of which it gets at most a quarter.
const (
	growthPercent    = 50
	mostBallastBytes = 120 << 20
)

var ballast []byte // its only job is to stay reachable

// Tune fits the garbage collector to the container, unless GOMEMLIMIT or GOGC say otherwise.
// Go itself fits GOMAXPROCS to the container's processor limit.
func Tune() {
	_, _ = memlimit.Set() // outside a container there is no limit to find
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(growthPercent)
		limit := debug.SetMemoryLimit(-1) // a negative one only reads it
		ballast = make([]byte, min(mostBallastBytes, limit/4))
	}
}
