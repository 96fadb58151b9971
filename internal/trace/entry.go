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
	CodeNoMatch        = "no_match"
	CodeAlreadySet     = "already_set"
	CodeEncrypted      = "encrypted"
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
	Combines bool
}

// Entry is the record of one step.
type Entry struct {
	Step                   Step
	Resource, PipelineStep string
	NestedIn               []string // the names of the resources that lead to the nested XR which the step ran for
	TargetIndex            *int     // which document of a stream; nil outside one
	Status                 Status
	Code, Message          string // unless Applied
	Reads                  []Read
	Transforms             []Output
	Writes                 []Write
	Branches               []Branch // of a template; counted only when they or origins are asked for
	Start                  time.Time
	Duration               time.Duration

	listsMissingField bool
}

// Branch is one way through an if, a with or a range of a template. Each has two: its body, and then its else,
// written or not.
type Branch struct {
	Pointer string // of the template's text
	File    string // set if the text is a file that the input names
	Line    int    // in the text
	// First and Last are the lines that it spans. Both are 0 for an else that is not written.
	First, Last int
	Taken       int // how often
}

// Read is one field that a step looked up.
type Read struct {
	Document  Role
	Path      string // as written
	Within    string // the path of the string that holds the document which Path is in, or ""
	Value     document.Value
	MissingAt string         // the shortest part of Path that is absent; "" if the field was found
	Default   document.Value // what stood in for a missing field
}

// Found reports whether the field was there.
func (r *Read) Found() bool { return r.MissingAt == "" }

// Output is what came out of one transform.
type Output struct {
	Type  string
	Value document.Value
}

// Write is one field that a step wrote. Inside a string, its Path is the string's path with the rest after it.
type Write struct {
	document.Change
	Document Role
	Text     string // the field path, from the root of the document or of the one inside the string
	Within   string // as in Read
	Op       document.Op
}

// LastWriter returns the last of some entries that changed the value at a path of a document, or nil. Failing that,
// it returns the last that wrote the very value that was there.
func LastWriter(entries []Entry, role Role, path document.Path) *Entry {
	var rewriter *Entry
	for i := len(entries) - 1; i >= 0; i-- {
		for j := range entries[i].Writes {
			write := &entries[i].Writes[j]
			if write.Document != role {
				continue
			}
			if write.changes(path) {
				return &entries[i]
			}
			if rewriter == nil && write.Path.HasPrefix(path) {
				rewriter = &entries[i]
			}
		}
	}
	return rewriter
}

// changes reports whether the write changed the value at a path. A merge higher up may well leave it as it was.
func (c *Write) changes(path document.Path) bool {
	if c.Op == document.OpNone {
		return false
	}
	if !path.HasPrefix(c.Path) {
		return c.Path.HasPrefix(path)
	}
	if !c.Before.Exists() && !c.After.Exists() {
		return true // the trace has dropped the values
	}
	below := path[len(c.Path):]
	before := c.Before.At(below)
	after := c.After.At(below)
	if !before.Exists() && !after.Exists() {
		// A field that is required and missing: the write is at fault if it made the object that lacks it.
		parent := below[:len(below)-1]
		return !c.Before.At(parent).Exists() && c.After.At(parent).Exists()
	}
	return !document.Equal(before, after)
}
