package lategc

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"testing"
	"time"
)

func collections() uint64 {
	samples := []metrics.Sample{{Name: "/gc/cycles/total:gc-cycles"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64()
}

var garbage []byte

// collectionsDuring16MB can be measured only once in a process.
var collectionsDuring16MB = sync.OnceValue(func() uint64 {
	for range 16 {
		garbage = make([]byte, 1<<20)
	}
	return collections()
})

func TestOnlyTheFirstCollectionIsPutOff(t *testing.T) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		t.Skip("the environment sets the collector's pace")
	}
	if count := collectionsDuring16MB(); count != 0 {
		t.Errorf("there were %d collections", count)
	}
	runtime.GC()
	for tries := 0; debug.SetMemoryLimit(-1) != math.MaxInt64; tries++ {
		if tries == 1000 {
			t.Fatal("the memory limit was not put back")
		}
		time.Sleep(10 * time.Millisecond)
	}
	if percent := debug.SetGCPercent(100); percent != 100 {
		t.Errorf("the pace is %d%% after the first collection", percent)
	}
}
