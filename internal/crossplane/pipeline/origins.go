package pipeline

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Origins says what wrote the fields of a desired resource. It is asked only to explain a fault or for
// Call.Origins, so it should do its work when asked.
type Origins interface {
	// At explains the field at a path. For a field that is not there, it names what made the resource.
	At(path document.Path) Origin
}

// Origin is the patch, base or template that wrote a field.
type Origin struct {
	Pointer string
	Line    int          // from 1, inside the text at Pointer; 0 if that is not a text
	File    string       // set if the text is a file that the input names, in which Line then counts
	Reads   []trace.Read // what the patch or the line read
}

// At makes one Origin the origin of every field.
func (o Origin) At(document.Path) Origin { return o }

// OriginOf explains a field of a desired resource. It is the zero Origin if nothing is known.
func (r Resource) OriginOf(path document.Path) Origin {
	if r.Origins == nil {
		return Origin{}
	}
	return r.Origins.At(path)
}

// changedFields credits a step with the fields in which its resource differs from the one that it was given.
type changedFields struct {
	step   string
	before Resource
	after  document.Value
}

func (c *changedFields) At(path document.Path) Origin {
	if c.before.Origins != nil && document.Equal(c.before.Object.At(path), c.after.At(path)) {
		return c.before.Origins.At(path)
	}
	return Origin{Pointer: c.step}
}
