package trace

import (
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
)

// Role is the part that a document plays in a step.
type Role uint8

// The roles. A patch works on the first three; the rest are the fields of a function's request, in which
// paths are spelt as a template spells them: composite.resource.spec.region, resources.bucket.
const (
	Source Role = iota
	Target
	Environment

	Observed
	Desired
	Context
	RequiredResources
	Credentials
)

var roleNames = [...]string{"source", "target", "environment", "observed", "desired", "context", "requiredResources", "credentials"}

func (r Role) String() string { return roleNames[r] }

// Status is how a step ended.
type Status string

// The statuses.
const (
	Applied Status = "applied"
	Skipped Status = "skipped"
	Blocked Status = "blocked"
	Failed  Status = "failed"
)

// Why a step was skipped or blocked. A failed step has the code of its error.
const (
	CodeSourceMissing  = "source_missing"
	CodeConditionFalse = "condition_false"
	CodeNotObserved    = "not_observed"
	CodeWildcardOnNull = "wildcard_on_null"
)

// Step says which step an entry is about.
type Step struct {
	Pointer string // where it is written in the request
	Name    string
	Type    string
	Route   *Route // nil unless the step takes named fields to a named field
}

// Route is where a step is written to take a value from and to, whether or not it gets that far.
type Route struct {
	From, To Role
	Inputs   []fieldpath.Path
	Output   fieldpath.Path
}

// Entry is the record of one step.
type Entry struct {
	Step                   Step
	Resource, PipelineStep string
	Status                 Status
	Code, Message          string // unless Applied
	Reads                  []Read
	Transforms             []Output
	Writes                 []Write
	Start                  time.Time
	Duration               time.Duration

	listsMissingField bool
}

// Read is one field that a step looked up.
type Read struct {
	Document  Role
	Path      string // as written
	Value     document.Value
	MissingAt string         // the shortest part of Path that is absent; "" if the field was found
	Default   document.Value // what stood in for a missing field
}

// Found reports whether the field was there.
func (r Read) Found() bool { return r.MissingAt == "" }

// Output is what came out of one transform.
type Output struct {
	Type  string
	Value document.Value
}

// Write is one field that a step wrote.
type Write struct {
	document.Change
	Document Role
	Text     string // Path as a field path
	Op       document.Op
}

// LastWriter returns the last of some entries that wrote at, above or below a path of a document, or nil.
func LastWriter(entries []Entry, role Role, path document.Path) *Entry {
	for i := len(entries) - 1; i >= 0; i-- {
		for _, write := range entries[i].Writes {
			if write.Document == role && (path.HasPrefix(write.Path) || write.Path.HasPrefix(path)) {
				return &entries[i]
			}
		}
	}
	return nil
}
