// Package cache keeps what was compiled from a text, within a bound on bytes.
package cache

import (
	"container/list"
	"maps"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

// The garbage collector goes through all that is cached at each cycle. If every request brought a spec of its own,
// that would take a third of the server's time, and those specs would push out the ones in use. So an entry starts on
// trial, in a small part of the room, and gets the rest only when it is asked for again.
const (
	trialShare     = 16      // entries on trial get one part in this many
	mostRemembered = 1 << 14 // hashes of entries that were dropped from trial
)

// Cache drops what was used least recently. It is safe for concurrent use.
type Cache struct {
	mutex         sync.Mutex
	maxBytes      int
	entries       map[key]*entry
	trial, proven queue
	dropped       map[uint64]bool // hashes dropped from trial; one that comes back skips the trial
	stats         map[string]Stats
}

// queue holds entries, the most recent first.
type queue struct {
	entries list.List
	bytes   int
}

func (q *queue) add(e *entry) {
	e.queue = q
	e.element = q.entries.PushFront(e)
	q.bytes += e.bytes
}

func (q *queue) remove(e *entry) {
	q.entries.Remove(e.element)
	q.bytes -= e.bytes
}

func (q *queue) oldest() *entry { return q.entries.Back().Value.(*entry) }

// Stats are the counts for one kind of entry.
type Stats struct {
	Hits, Misses, Evictions, Bytes int
}

type key struct {
	kind, variant string
	sum           uint64 // of the text, worked out before the lock is taken
}

type entry struct {
	key     key
	text    string // two texts may have one sum
	value   any
	bytes   int
	receipt limit.Receipt

	queue   *queue
	element *list.Element
}

// New returns an empty cache.
func New(maxBytes int) *Cache {
	return &Cache{maxBytes: maxBytes, entries: map[key]*entry{}, dropped: map[uint64]bool{}, stats: map[string]Stats{}}
}

func (c *Cache) lookUp(k key) *entry {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	e, found := c.entries[k]
	if !found {
		c.count(k.kind, Stats{Misses: 1})
		return nil
	}
	c.count(k.kind, Stats{Hits: 1})
	if e.queue == &c.proven {
		c.proven.entries.MoveToFront(e.element)
	} else {
		c.trial.remove(e)
		c.proven.add(e)
	}
	return e
}

func (c *Cache) store(e *entry) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if _, raced := c.entries[e.key]; raced || e.bytes > c.maxBytes {
		return
	}
	c.entries[e.key] = e
	c.count(e.key.kind, Stats{Bytes: e.bytes})
	if c.dropped[e.key.sum] {
		c.proven.add(e)
	} else {
		c.trial.add(e)
	}
	c.makeRoom(e)
}

func (c *Cache) makeRoom(newest *entry) {
	for c.trial.bytes > c.maxBytes/trialShare && c.trial.oldest() != newest {
		c.remember(c.trial.oldest())
		c.drop(c.trial.oldest())
	}
	for c.trial.bytes+c.proven.bytes > c.maxBytes {
		c.drop(c.proven.oldest())
	}
}

func (c *Cache) remember(e *entry) {
	if len(c.dropped) == mostRemembered {
		clear(c.dropped)
	}
	c.dropped[e.key.sum] = true
}

func (c *Cache) drop(e *entry) {
	e.queue.remove(e)
	delete(c.entries, e.key)
	c.count(e.key.kind, Stats{Evictions: 1, Bytes: -e.bytes})
}

func (c *Cache) count(kind string, change Stats) {
	s := c.stats[kind]
	s.Hits += change.Hits
	s.Misses += change.Misses
	s.Evictions += change.Evictions
	s.Bytes += change.Bytes
	c.stats[kind] = s
}

// Stats returns the counts for each kind of entry.
func (c *Cache) Stats() map[string]Stats {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return maps.Clone(c.stats)
}

// Bytes is the estimated memory of all entries.
func (c *Cache) Bytes() int {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.trial.bytes + c.proven.bytes
}
