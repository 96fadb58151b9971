package workspace

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Progress is told how far a long task is. Map makes one call at a time. It may be nil.
type Progress func(task string, done, total int)

// Map calls work for each item, on every core, and returns the results in the order of the items.
func Map[Item, Result any](progress Progress, task string, items []Item, work func(Item) Result) []Result {
	results := make([]Result, len(items))
	var taken atomic.Int64
	var mutex sync.Mutex
	done := 0
	report := func() {
		if progress == nil {
			return
		}
		mutex.Lock()
		defer mutex.Unlock()
		done++
		progress(task, done, len(items))
	}
	// A core takes several items in a row, since neighbours tend to need the same things compiled.
	const turnsEach = 25
	cores := runtime.GOMAXPROCS(0)
	inARow := max(len(items)/(cores*turnsEach), 1)
	var workers sync.WaitGroup
	for range min(cores, len(items)) {
		workers.Go(func() {
			for {
				first := int(taken.Add(int64(inARow))) - inARow
				if first >= len(items) {
					return
				}
				for i := first; i < min(first+inARow, len(items)); i++ {
					results[i] = work(items[i])
					report()
				}
			}
		})
	}
	workers.Wait()
	return results
}
