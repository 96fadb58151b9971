package engine

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Level is how much of a trace the caller is shown. The run keeps the same record at every level.
type Level string

// The levels. Only Full holds document values.
const (
	Full    Level = "full"
	Summary Level = "summary"
	None    Level = "none"
)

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

const (
	maxWarnings = 1000
	// bytesPerRecord is about what a read, an output or a write takes in memory and in a reply, values aside.
	bytesPerRecord = 192
)

// TraceOptions say what a trace is for.
type TraceOptions struct {
	Level Level
	Timed bool // entries get a Start and a Duration
}

// Trace is the record of a run. Replies, spans and warnings are views of it.
type Trace struct {
	TraceOptions
	Entries  []Entry
	Warnings []fault.Warning

	limits      *limit.Limits
	warned      map[fault.Warning]bool
	valueBytes  int
	recordBytes int
	// Entries take their reads and writes from these, which saves two allocations a step.
	reads  []Read
	writes []Write
}

// Entry is the record of one step.
type Entry struct {
	Step                   *Step
	Resource, PipelineStep string
	Status                 Status
	Code, Message          string // unless Applied
	Reads                  []Read
	Transforms             []Output
	Writes                 []Write
	Start                  time.Time
	Duration               time.Duration

	hasReason bool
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

func newTrace(options TraceOptions, limits *limit.Limits, steps int) *Trace {
	t := spareTraces.Get().(*Trace)
	t.TraceOptions, t.limits = options, limits
	t.Entries, t.reads, t.writes = slices.Grow(t.Entries, steps), slices.Grow(t.reads, steps), slices.Grow(t.writes, steps)
	return t
}

// A trace is a quarter of all that a typical request allocates.
var spareTraces = sync.Pool{New: func() any { return new(Trace) }}

// Recycle gives the trace's memory to a later run. Nothing may use the trace, or any part of it, afterwards.
func (t *Trace) Recycle() {
	const mostRecords = 4096
	if cap(t.Entries)+cap(t.reads)+cap(t.writes) > mostRecords {
		return
	}
	clear(t.Entries)
	clear(t.reads)
	clear(t.writes)
	*t = Trace{Entries: t.Entries[:0], reads: t.reads[:0], writes: t.writes[:0]}
	spareTraces.Put(t)
}

// ShowsValues reports whether a view of the trace may show the values in it. If not, some may be gone.
func (t *Trace) ShowsValues() bool {
	return t.Level == Full && t.valueBytes <= int(t.limits.TraceBytes)
}

// Warn adds a warning, unless it is there already.
func (t *Trace) Warn(w fault.Warning) {
	if t.warned[w] || len(t.Warnings) >= maxWarnings {
		return
	}
	if t.warned == nil {
		t.warned = map[fault.Warning]bool{}
	}
	t.warned[w] = true
	t.Warnings = append(t.Warnings, w)
}

func (t *Trace) begin(step *Step, scope *Scope) *Entry {
	entry := Entry{Step: step, Resource: scope.Resource, PipelineStep: scope.PipelineStep, Status: Applied}
	if t.Timed {
		entry.Start = time.Now()
	}
	t.Entries = append(t.Entries, entry)
	return &t.Entries[len(t.Entries)-1]
}

func (t *Trace) addRead(entry *Entry, read Read) {
	// The first field that is missing for good is always listed: it is the reason why the step did nothing.
	isReason := !read.Found() && !read.Default.Exists() && !entry.hasReason
	entry.hasReason = entry.hasReason || isReason
	if t.admit(len(read.Path), &read.Value, &read.Default) || isReason {
		t.reads = append(t.reads, read)
		entry.Reads = slices.Clip(t.reads[len(t.reads)-len(entry.Reads)-1:])
	}
}

func (t *Trace) addOutput(entry *Entry, output Output) {
	if t.admit(0, &output.Value) {
		entry.Transforms = append(entry.Transforms, output)
	}
}

func (t *Trace) addWrite(entry *Entry, write Write) {
	if t.admit(len(write.Text), &write.Before, &write.After) {
		t.writes = append(t.writes, write)
		entry.Writes = slices.Clip(t.writes[len(t.writes)-len(entry.Writes)-1:])
	}
}

// admit charges a record to the trace. Past the limit on values it drops the record's values, and
// once the records alone are as large as a document may be, it refuses the record.
func (t *Trace) admit(pathBytes int, values ...*document.Value) bool {
	hadRoom := t.valueBytes <= int(t.limits.TraceBytes)
	for _, v := range values {
		if t.valueBytes += v.Size(); t.valueBytes > int(t.limits.TraceBytes) {
			*v = document.Value{}
		}
	}
	if hadRoom && t.Level == Full && !t.ShowsValues() {
		t.warnOfTruncation("its values are left out", t.limits.TraceBytes, "max-trace-bytes")
	}
	hadRoom = t.recordBytes <= int(t.limits.DocumentBytes)
	t.recordBytes += bytesPerRecord + pathBytes
	hasRoom := t.recordBytes <= int(t.limits.DocumentBytes)
	if hadRoom && !hasRoom && t.Level != None {
		t.warnOfTruncation("later reads and writes are not listed", t.limits.DocumentBytes, "max-document-bytes")
	}
	return hasRoom
}

func (t *Trace) warnOfTruncation(loss string, size limit.Bytes, setting string) {
	t.Warnings = append(t.Warnings, fault.Warning{
		Code:    fault.TraceTruncated,
		Pointer: t.Entries[len(t.Entries)-1].Step.Pointer,
		Message: fmt.Sprintf("the trace passed the limit of %s (--%s), so %s", size, setting, loss),
	})
}

// WriterOf returns the last step that wrote at, above or below a path of a document, or nil.
func (t *Trace) WriterOf(role Role, path document.Path) *Entry {
	for i, entry := range slices.Backward(t.Entries) {
		if slices.ContainsFunc(entry.Writes, func(w Write) bool {
			return w.Document == role && (path.HasPrefix(w.Path) || w.Path.HasPrefix(path))
		}) {
			return &t.Entries[i]
		}
	}
	return nil
}
