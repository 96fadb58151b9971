// Package reload keeps what a server reads from files, such as certificates and tokens, in step with those files.
package reload

import (
	"bytes"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"go.uber.org/zap"
)

// Polling sees every way of changing a file, such as Kubernetes's swap of a link two folders up.
const pollInterval = time.Second

// Watcher reads files again when they change, and on SIGHUP.
type Watcher struct {
	log     *zap.Logger
	hangups chan os.Signal
	stop    chan struct{}

	mutex  sync.Mutex
	groups []*group
}

// Start returns a watcher with no files yet. It takes SIGHUP for the process until Stop is called.
func Start(log *zap.Logger) *Watcher {
	w := &Watcher{log: log, hangups: make(chan os.Signal, 1), stop: make(chan struct{})}
	signal.Notify(w.hangups, syscall.SIGHUP)
	go w.run()
	return w
}

// Stop ends the watching. What was loaded stays in force.
func (w *Watcher) Stop() {
	signal.Stop(w.hangups)
	close(w.stop)
}

// Watch parses the named files together, and returns a function that gives the last good result.
// An error now is returned. A later one is logged, and the result before it stays in force.
func Watch[T any](w *Watcher, parse func(contents [][]byte) (T, error), names ...string) (current func() T, err error) {
	var value atomic.Pointer[T]
	look := func() snapshot { return read(names, readRegularFile) }
	g := &group{names: names, look: look, use: func(contents [][]byte) error {
		parsed, err := parse(contents)
		if err == nil {
			value.Store(&parsed)
		}
		return err
	}}
	first := read(names, os.ReadFile)
	if err := g.load(first); err != nil {
		return nil, err
	}
	g.seen = first
	// A pipe, as a shell gives for <(command), can be read only once.
	if look().err == nil {
		w.add(g)
	}
	return func() T { return *value.Load() }, nil
}

func (w *Watcher) add(g *group) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.groups = append(w.groups, g)
}

func (w *Watcher) run() {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			w.check(false)
		case <-w.hangups:
			w.check(true)
		case <-w.stop:
			return
		}
	}
}

// check loads the files that have changed, or all of them if forced. A change counts once two
// reads agree, so that a file is not taken while it is half written.
func (w *Watcher) check(forced bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, g := range w.groups {
		now := g.look()
		changed := now.equal(g.seen) && !now.equal(g.tried)
		g.seen = now
		if !changed && !forced {
			continue
		}
		files := zap.Strings("files", g.names)
		if err := g.load(now); err != nil {
			w.log.Warn("reload failed, and the old contents stay in force", files, zap.Error(err))
		} else {
			w.log.Info("reloaded", files)
		}
	}
}

// group is files that are of use only together, such as a certificate and its key.
type group struct {
	names []string
	look  func() snapshot
	use   func(contents [][]byte) error
	// seen is what was last read, and tried is what was last loaded, with or without success.
	seen, tried snapshot
}

func (g *group) load(files snapshot) error {
	g.tried = files
	if files.err != nil {
		return files.err
	}
	return g.use(files.contents)
}

// snapshot has no contents if a file could not be read.
type snapshot struct {
	contents [][]byte
	err      error
}

func (s snapshot) equal(other snapshot) bool {
	return slices.EqualFunc(s.contents, other.contents, bytes.Equal)
}

func read(names []string, readFile func(string) ([]byte, error)) snapshot {
	contents := make([][]byte, len(names))
	for i, name := range names {
		content, err := readFile(name)
		if err != nil {
			return snapshot{err: err}
		}
		contents[i] = content
	}
	return snapshot{contents: contents}
}

func readRegularFile(name string) ([]byte, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	return os.ReadFile(name)
}
