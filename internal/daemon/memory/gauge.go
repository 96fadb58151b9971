package memory

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// Gauge measures the memory that requests hold. It is safe for concurrent use.
type Gauge struct {
	atStart    int
	cached     func() int
	collecting sync.Mutex
}

// NewGauge leaves out what the server holds now, and the bytes that cached says its cache has gained since.
func NewGauge(cached func() int) *Gauge {
	runtime.GC()
	return &Gauge{atStart: heapBytes() - cached(), cached: cached}
}

// Fits reports whether requests can take some more bytes and still hold no more than the most. Garbage counts until
// it is in the way. A collection must then leave some room, or the next would follow at once.
func (g *Gauge) Fits(more, most int) bool {
	if g.held()+more <= most {
		return true
	}
	g.collecting.Lock()
	defer g.collecting.Unlock()
	most -= most / 8
	if g.held()+more > most { // or another request has just collected
		debug.FreeOSMemory()
	}
	return g.held()+more <= most
}

func (g *Gauge) held() int { return heapBytes() - g.atStart - g.cached() }

func heapBytes() int {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}
