// Package cache keeps what was compiled from a text, by the text's hash, within a bound on bytes.
package cache

import (
	"container/list"
	"crypto/sha256"
	"maps"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Cache drops what was used least recently. It is safe for concurrent use.
type Cache struct {
	mutex    sync.Mutex
	maxBytes int
	bytes    int
	entries  map[key]*list.Element
	byUse    list.List // of *entry, most recent first
	stats    map[string]Stats
}

// Stats are the counts for one kind of entry.
type Stats struct {
	Hits, Misses, Evictions, Bytes int
}

type key struct {
	kind, variant string
	sum           [sha256.Size]byte
}

type entry struct {
	key     key
	value   any
	bytes   int
	receipt limit.Receipt
}

// New returns an empty cache.
func New(maxBytes int) *Cache {
	return &Cache{maxBytes: maxBytes, entries: map[key]*list.Element{}, stats: map[string]Stats{}}
}

// hash goes through a small buffer, since converting the whole text to bytes would copy it to the heap.
func hash(text string) (sum [sha256.Size]byte) {
	var chunk [4096]byte
	digest := sha256.New()
	for text != "" {
		n := copy(chunk[:], text)
		digest.Write(chunk[:n])
		text = text[n:]
	}
	digest.Sum(sum[:0])
	return sum
}

func (c *Cache) lookUp(k key) *entry {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	element, found := c.entries[k]
	if !found {
		c.count(k.kind, Stats{Misses: 1})
		return nil
	}
	c.count(k.kind, Stats{Hits: 1})
	c.byUse.MoveToFront(element)
	return element.Value.(*entry)
}

func (c *Cache) store(e *entry) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if _, raced := c.entries[e.key]; raced || e.bytes > c.maxBytes {
		return
	}
	c.entries[e.key] = c.byUse.PushFront(e)
	c.count(e.key.kind, Stats{Bytes: e.bytes})
	for c.bytes > c.maxBytes {
		oldest := c.byUse.Remove(c.byUse.Back()).(*entry)
		delete(c.entries, oldest.key)
		c.count(oldest.key.kind, Stats{Evictions: 1, Bytes: -oldest.bytes})
	}
}

func (c *Cache) count(kind string, change Stats) {
	s := c.stats[kind]
	c.stats[kind] = Stats{s.Hits + change.Hits, s.Misses + change.Misses, s.Evictions + change.Evictions, s.Bytes + change.Bytes}
	c.bytes += change.Bytes
}

// Stats returns the counts for each kind of entry.
func (c *Cache) Stats() map[string]Stats {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return maps.Clone(c.stats)
}
