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

func TestAGaugeCountsWhatIsHeldButNotGarbageOrTheCache(t *testing.T) {
	const size, most = 64 << 20, 48 << 20
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	cached := 0
	gauge := NewGauge(func() int { return cached })
	if !gauge.Fits(most/2, most) || gauge.Fits(2*most, most) {
		t.Error("with nothing held, only what is asked for counts")
	}
	held := make([]byte, size)
	if gauge.Fits(0, most) {
		t.Error("what is held does not count")
	}
	cached = size
	if !gauge.Fits(0, most) {
		t.Error("the cache counts")
	}
	cached = 0
	runtime.KeepAlive(held)
	if !gauge.Fits(0, most) {
		t.Error("garbage counts")
	}
}
