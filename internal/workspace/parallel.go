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
		mutex.Lock()
		defer mutex.Unlock()
		done++
		progress(task, done, len(items))
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		workers.Go(func() {
			for {
				i := int(taken.Add(1)) - 1
				if i >= len(items) {
					return
				}
				results[i] = work(items[i])
				if progress != nil {
					report()
				}
			}
		})
	}
	workers.Wait()
	return results
}
