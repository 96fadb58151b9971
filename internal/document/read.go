package document

import "github.com/patchbay-dev/patchbay/internal/limit"

// Format is the syntax of a text.
type Format uint8

// The formats. A text of Unknown format is read by its content.
const (
	Unknown Format = iota
	JSON
	YAML
)

// Reader turns JSON into values, within limits. Package yaml reads a text that may be in either format.
type Reader struct {
	Limits *limit.Limits
	// Envelope is how many levels of the text merely wrap documents, and so do not count as their nesting.
	Envelope int
}

func (r Reader) maxDepth() int  { return r.Limits.Nesting + r.Envelope }
func (r Reader) tooDeep() error { return r.Limits.CheckNesting(r.Limits.Nesting + 1) }
