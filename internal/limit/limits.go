// Package limit holds the settings that bound a request, and the budget that a request spends.
package limit

import (
	"time"

	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Limits are the bounds on one request. The tags make each a flag of both programs.
type Limits struct {
	BodyBytes     Bytes         `name:"max-body-bytes"     default:"16MiB"   validate:"gt=0,lte=1073741824" help:"Largest request body, input file, or document of a stream that is patched."`
	DocumentBytes Bytes         `name:"max-document-bytes" default:"32MiB"   validate:"gt=0,lte=1073741824" help:"Largest document or value that a run may build."`
	Items         int           `name:"max-items"          default:"2000000" validate:"gt=0"                help:"Most array items and object keys that a run may add."`
	TraceBytes    Bytes         `name:"max-trace-bytes"    default:"8MiB"    validate:"gt=0"                help:"Most bytes of values in a trace; past it the trace loses its values."`
	Nesting       int           `name:"max-nesting"        default:"500"     validate:"gt=0,lte=5000"       help:"Deepest nesting of a document."`
	Steps         int           `name:"max-steps"          default:"20000"   validate:"gt=0"                help:"Most steps in a spec or Composition, with patch sets expanded."`
	ArrayIndex    int           `name:"max-array-index"    default:"1024"    validate:"gte=0"               help:"Highest index to which a write may grow an array."`
	CELCost       int           `name:"max-cel-cost"       default:"5000000" validate:"gt=0"                help:"Most work that the CEL expressions of a request may do."`
	Duration      time.Duration `name:"max-duration"       default:"10s"     validate:"gt=0"                help:"Longest that one request may run."`
}

// Defaults returns the limits that hold when no setting says otherwise.
func Defaults() Limits {
	return Limits{
		BodyBytes:     16 * MiB,
		DocumentBytes: 32 * MiB,
		Items:         2_000_000,
		TraceBytes:    8 * MiB,
		Nesting:       500,
		Steps:         20_000,
		ArrayIndex:    1024,
		CELCost:       5_000_000,
		Duration:      10 * time.Second,
	}
}

// A reply holds up to three documents, and a trace or a diff beside them.
const documentsPerReply = 4

// ReplyBytes is the most that a reply may hold, and that a request may build in all.
func (l *Limits) ReplyBytes() int { return documentsPerReply * int(l.DocumentBytes) }

// ReplyTooLarge is the refusal of a reply past ReplyBytes.
func (l *Limits) ReplyTooLarge() error {
	return Exceeded("max-document-bytes", "all that the request builds would be more than %d times the document limit of %s",
		documentsPerReply, l.DocumentBytes)
}

// A request on a server may hold this many documents' worth of memory. A lower limit could not be measured.
const (
	documentsInMemory = 10
	leastMemoryBytes  = 320 * MiB
)

// MemoryBytes is the most memory that a request on a server may hold.
func (l *Limits) MemoryBytes() int {
	return int(max(documentsInMemory*l.DocumentBytes, leastMemoryBytes))
}

// CheckMemory refuses work that is known to take this much memory.
func (l *Limits) CheckMemory(bytes int) error {
	if bytes <= l.MemoryBytes() {
		return nil
	}
	return l.OutOfMemory()
}

// OutOfMemory is the refusal of a request past MemoryBytes.
func (l *Limits) OutOfMemory() error {
	return Exceeded("max-document-bytes", "the request would hold more memory than the %s that the document limit allows", Bytes(l.MemoryBytes()))
}

// CheckBody refuses a body or file of this size.
func (l *Limits) CheckBody(size int64) error {
	if size <= int64(l.BodyBytes) {
		return nil
	}
	refusal := Exceeded("max-body-bytes", "the input is larger than the limit of %s", l.BodyBytes)
	refusal.Code = fault.TooLarge
	return refusal
}

// CheckSize refuses to build a document or value of this size.
func (l *Limits) CheckSize(size int) error {
	if size <= int(l.DocumentBytes) {
		return nil
	}
	return Exceeded("max-document-bytes", "a document or value would be larger than the limit of %s", l.DocumentBytes)
}

// CheckNesting refuses a document of this depth.
func (l *Limits) CheckNesting(depth int) error {
	if depth <= l.Nesting {
		return nil
	}
	return Exceeded("max-nesting", "nesting is deeper than the limit of %d levels", l.Nesting)
}

// CheckItems refuses to add this many items and keys.
func (l *Limits) CheckItems(count int) error {
	if count <= l.Items {
		return nil
	}
	return Exceeded("max-items", "more items and keys would be built than the limit of %d", l.Items)
}

// CheckSteps refuses a program of this many steps.
func (l *Limits) CheckSteps(count int) error {
	if count <= l.Steps {
		return nil
	}
	return Exceeded("max-steps", "with patch sets expanded there are more steps than the limit of %d", l.Steps)
}

// CheckArrayIndex refuses to grow an array to this index.
func (l *Limits) CheckArrayIndex(index int) error {
	if index <= l.ArrayIndex {
		return nil
	}
	return Exceeded("max-array-index", "new array index %d is past the limit of %d", index, l.ArrayIndex)
}

// Exceeded is a refusal that names the setting behind it.
func Exceeded(setting, format string, args ...any) *fault.Error {
	refusal := fault.New(fault.LimitExceeded, "", format+" (--"+setting+")", args...)
	refusal.Limit = setting
	return refusal
}
