package workspace

import (
	"iter"
	"runtime"
)

// MapInOrder calls work for each item, on every core, and yields the results in the order of the items. It takes
// only a few items ahead of its caller, so they need not fit in memory together.
func MapInOrder[Item, Result any](items iter.Seq[Item], work func(Item) Result) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		var coming []chan Result
		next := func() bool {
			result := <-coming[0]
			coming = coming[1:]
			return yield(result)
		}
		ahead := 2 * runtime.GOMAXPROCS(0)
		for item := range items {
			done := make(chan Result, 1)
			coming = append(coming, done)
			go func() { done <- work(item) }()
			if len(coming) == ahead && !next() {
				return
			}
		}
		for len(coming) > 0 {
			if !next() {
				return
			}
		}
	}
}
