// Package lategc puts off a process's first garbage collection. Importing it is all that it takes.
//
// A run on small files allocates a few megabytes and exits, and collecting them takes a quarter of its time.
// Much of that is allocated while other packages initialise, so it cannot be left to main.
package lategc

import (
	"os"
	"runtime"
	"runtime/debug"
)

const firstCollectionAt = 64 << 20

func init() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent, limit := debug.SetGCPercent(-1), debug.SetMemoryLimit(firstCollectionAt)
	// The first collection frees this, and so puts the usual pace back.
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}, struct{}{})
}
