// Package lategc puts off a process's first garbage collection. Importing it is all that it takes.
//
// A run on a few megabytes of files keeps nearly all that it allocates until it exits, and collections that free
// nothing take a quarter of its time. Some come while other packages initialise, so this cannot be left to main.
package lategc

import (
	"os"
	"runtime"
	"runtime/debug"
)

const firstCollectionAt = 128 << 20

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
