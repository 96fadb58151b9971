package pipeline

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Observer is a Function that can say, before it runs, what it will look for in the observed state. When it fails,
// the last entry of the trace or Call.FailedReads has what it was reading.
type Observer interface {
	// Observes fails only at a limit.
	Observes(budget *limit.Budget) ([]Observation, error)
}

// Observation is a field or a connection detail that a function reads, with what can be seen of the value it expects.
type Observation struct {
	OfComposite bool
	Resource    string        // "" if it may be any
	Path        document.Path // nil for a connection detail
	Detail      string

	Value    document.Value // one that suits the reader, or Absent
	IsGuess  bool           // the reader only compares the field with Value, which may be the very one that it fears
	Pattern  string         // a regexp that the value must match, or ""
	CopiedTo document.Path  // the field of the XR that gets the value unchanged, or nil
}
