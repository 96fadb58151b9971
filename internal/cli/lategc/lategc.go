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

const (
	firstCollectionAt = 96 << 20
	// A stream keeps little, and would from then on be collected every few megabytes. A ballast that counts as heap
	// spaces those collections.
	ballastBytes = 16 << 20
)

var ballast []byte //nolint:unused // its only job is to stay reachable

func init() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	usualPercent := debug.SetGCPercent(-1)
	usualLimit := debug.SetMemoryLimit(firstCollectionAt)
	// Nothing refers to this array, so the first collection frees it, and its cleanup restores the usual settings.
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		debug.SetGCPercent(usualPercent)
		debug.SetMemoryLimit(usualLimit)
		ballast = make([]byte, ballastBytes)
	}, struct{}{})
}
