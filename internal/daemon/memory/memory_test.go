package memory

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
)

// headroom is how many bytes may be allocated before the next collection.
func headroom() uint64 {
	runtime.GC()
	samples := []metrics.Sample{{Name: "/gc/heap/goal:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}

func TestCollectionsAreRareForASmallHeapAndEarlyForALargeOne(t *testing.T) {
	t.Setenv("GOGC", "")
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	Tune()
	if room := headroom(); room < 56<<20 {
		t.Errorf("a small heap may grow by only %d bytes", room)
	}
	large := make([]byte, 400<<20)
	if room := headroom(); room > 300<<20 {
		t.Errorf("a large heap may grow by %d bytes", room)
	}
	runtime.KeepAlive(large)
}

func TestTheBallastLeavesMostOfAMemoryLimitFree(t *testing.T) {
	t.Setenv("GOGC", "")
	t.Setenv("GOMEMLIMIT", "128MiB") // so that Tune does not look for the container's
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(128 << 20))
	Tune()
	if len(ballast) != 32<<20 {
		t.Errorf("the ballast is %d bytes", len(ballast))
	}
}
