package runner

import (
	"slices"
	"sync"
)

// buffers hold an output while it grows. Runs hand them on, so that each allocates only a copy of the right size.
type buffers struct {
	text   []byte // what has been printed, followed by what the open includes have printed
	pieces []Piece
}

var spareBuffers = sync.Pool{New: func() any { return &buffers{} }}

// keep gives an output its own copy of the content.
func (b *buffers) keep(output *Output) {
	output.Text = string(b.text)
	output.Pieces = slices.Clone(b.pieces)
}

// release empties the buffers for the next run. Large ones are dropped, since no budget counts them from here on.
func (b *buffers) release() {
	const mostBytesKept = 512 << 10
	if cap(b.text)+cap(b.pieces)*bytesPerPiece > mostBytesKept {
		return
	}
	clear(b.pieces)
	b.text = b.text[:0]
	b.pieces = b.pieces[:0]
	spareBuffers.Put(b)
}

// scratch returns the room after the text, for a function to build a string in. The next write overwrites it.
func (b *buffers) scratch() []byte {
	const least = 1 << 10
	b.text = withRoom(b.text, least, 4*least)
	return b.text[len(b.text):]
}

// withRoom doubles a slice that is too full. Append alone grows a large one by a quarter, and so allocates
// five times its final size on the way.
func withRoom[T any](items []T, needed, least int) []T {
	if cap(items)-len(items) >= needed {
		return items
	}
	return append(make([]T, 0, max(2*len(items), len(items)+needed, least)), items...)
}
