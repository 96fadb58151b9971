// Package usual remembers what was made of the few short texts that callers send over and over.
package usual

import (
	"strings"
	"sync"
)

const (
	mostTexts = 256
	// LongestText is the length past which a text is not remembered.
	LongestText = 128
)

// Results holds a result for each text. The zero value is ready for use, also by several goroutines.
type Results[T any] struct {
	mutex  sync.RWMutex
	byText map[string]T
}

// Get returns what work gave for the text before, or else calls it. Errors are not kept.
func (r *Results[T]) Get(text string, work func() (T, error)) (T, error) {
	r.mutex.RLock()
	result, isKnown := r.byText[text]
	r.mutex.RUnlock()
	if isKnown {
		return result, nil
	}
	result, err := work()
	if err != nil || len(text) > LongestText {
		return result, err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.byText == nil || len(r.byText) == mostTexts {
		r.byText = map[string]T{}
	}
	r.byText[strings.Clone(text)] = result
	return result, nil
}
