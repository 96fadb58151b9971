package pipeline

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Provenance says what wrote the fields of a desired resource. It is asked only to explain a fault or for
// Call.WithOrigins, so it should do its work when asked.
type Provenance interface {
	// At explains the field at a path. For a field that is not there, it names what made the resource.
	At(path document.Path) Origin
}

// Origin is the patch, base or template that wrote a field.
type Origin struct {
	Pointer string
	BaseOf  string       // if Pointer is that of a base, in which each field has its own path, the pointer of its template
	Line    int          // from 1, inside the text at Pointer; 0 if that is not a text
	File    string       // set if the text is a file that the input names, in which Line then counts
	Reads   []trace.Read // what the patch or the line read
	// IsInherited says that the field is kept from the observed resource, so Pointer only made the rest.
	IsInherited bool
}

// Writer is the origin as a diagnostic gives it, which names a template by itself and not by its base.
func (o Origin) Writer() Origin {
	if o.BaseOf != "" {
		return Origin{Pointer: o.BaseOf}
	}
	return o
}

// At makes one Origin the origin of every field.
func (o Origin) At(document.Path) Origin { return o }

// OriginOf explains a field of a desired resource. It is the zero Origin if nothing is known.
func (r Resource) OriginOf(path document.Path) Origin {
	if r.Provenance == nil {
		return Origin{}
	}
	return r.Provenance.At(path)
}

// changedFields credits a step with the fields in which its resource differs from the one that it was given.
type changedFields struct {
	step   string
	before Resource
	after  document.Value
}

func (c *changedFields) At(path document.Path) Origin {
	if c.before.Provenance != nil && document.Equal(c.before.Object.At(path), c.after.At(path)) {
		return c.before.Provenance.At(path)
	}
	return Origin{Pointer: c.step}
}
