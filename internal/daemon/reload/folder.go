package reload

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
)

// WatchFolder is Watch for files that come and go. list names them, and load reads them itself.
func WatchFolder[T any](w *Watcher, folder string, list func() ([]string, error), load func() (T, error)) (current func() T, err error) {
	var value atomic.Pointer[T]
	g := &group{names: []string{folder}, look: func() snapshot { return describe(list) }}
	g.use = func(before [][]byte) error {
		loaded, err := load()
		if err == nil && !g.look().equal(snapshot{contents: before}) {
			err = errors.New("the folder changed while it was read") // some files may be old and some new
		}
		if err == nil {
			value.Store(&loaded)
		}
		return err
	}
	g.seen = g.look()
	if err := g.load(g.seen); err != nil {
		return nil, err
	}
	w.add(g)
	return func() T { return *value.Load() }, nil
}

// describe stands for each file by what changes when it does, since a folder may be too large to read each second.
func describe(list func() ([]string, error)) snapshot {
	names, err := list()
	if err != nil {
		return snapshot{err: err}
	}
	// The first entry tells an empty folder from one that cannot be read.
	contents := [][]byte{nil}
	for _, name := range names {
		info, err := os.Stat(name)
		if err != nil {
			return snapshot{err: err}
		}
		behind, _ := filepath.EvalSymlinks(name)
		contents = append(contents, fmt.Append(nil, name, behind, info.Size(), info.ModTime().UnixNano()))
	}
	return snapshot{contents: contents}
}
