// Package trace is the record of a run: plain entries that say what each step read and wrote, and the warnings
// and notes that it drew. Replies, spans and --explain are views of it.
package trace

import (
	"slices"
	"sync"
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Level is how much of a trace the caller is shown. A run keeps the same record at every level.
type Level string

// The levels. Only Full holds document values.
const (
	Full    Level = "full"
	Summary Level = "summary"
	None    Level = "none"
)

// bytesPerRecord is about what a read, an output or a write takes in memory and in a reply, values aside.
const bytesPerRecord = 192

// Options say what a trace is for.
type Options struct {
	Level        Level
	Timed        bool // entries get a Start and a Duration
	WithBranches bool // the entry of a template gets its Branches
}

// Trace is the record of a run. It is not safe for concurrent use. Past a limit it drops values and then
// whole reads and writes, so nothing may be enforced from it.
type Trace struct {
	Options
	Entries     []Entry
	Diagnostics fault.Diagnostics

	limits      *limit.Limits
	valueBytes  int
	recordBytes int
	// Entries take their reads and writes from these, which saves two allocations a step.
	reads  []Read
	writes []Write
}

// New returns an empty trace with room for the expected number of steps.
func New(options Options, limits *limit.Limits, expectedSteps int) *Trace {
	t := released.Get().(*Trace)
	t.Options = options
	t.limits = limits
	t.Entries = slices.Grow(t.Entries, expectedSteps)
	t.reads = slices.Grow(t.reads, expectedSteps)
	t.writes = slices.Grow(t.writes, expectedSteps)
	return t
}

var released = sync.Pool{New: func() any { return new(Trace) }}

// Release gives the trace's memory to a later one. Neither it nor its entries may be used again.
func (t *Trace) Release() {
	const mostKeptRecords = 1024
	if max(cap(t.Entries), cap(t.reads), cap(t.writes)) <= mostKeptRecords {
		t.Reset()
		released.Put(t)
	}
}

// Reset empties the trace for another run, which takes over its memory.
func (t *Trace) Reset() {
	clear(t.Entries)
	clear(t.reads)
	clear(t.writes)
	*t = Trace{Options: t.Options, Entries: t.Entries[:0], limits: t.limits, reads: t.reads[:0], writes: t.writes[:0]}
}

// ShowsValues reports whether a view of the trace may show the values in it. If not, some may be gone.
func (t *Trace) ShowsValues() bool {
	return t.Level == Full && t.hasRoomForValues()
}

// Begin adds an entry, which counts as applied until its writer says otherwise. The pointer is valid, and
// the entry takes reads and writes, until the next call.
func (t *Trace) Begin(step *Step, resource, pipelineStep string) *Entry {
	t.Entries = append(t.Entries, Entry{})
	entry := &t.Entries[len(t.Entries)-1]
	entry.Step = *step
	entry.Resource = resource
	entry.PipelineStep = pipelineStep
	entry.Status = Applied
	if t.Timed {
		entry.Start = time.Now()
	}
	return entry
}

// Resume starts the clock of an earlier entry again, and returns the entry as Begin does.
func (t *Trace) Resume(index int) *Entry {
	entry := &t.Entries[index]
	if t.Timed {
		entry.Start = time.Now().Add(-entry.Duration)
	}
	return entry
}

// End stops the clock of an entry.
func (t *Trace) End(entry *Entry) {
	if t.Timed {
		entry.Duration = time.Since(entry.Start)
	}
}

// AddRead records a read of an entry. Past a limit it clears the read's values, as AddWrite does.
func (t *Trace) AddRead(entry *Entry, read *Read) {
	// The first field that is missing with no default is always listed: it is why the step did nothing.
	isReason := !read.Found() && !read.Default.Exists() && !entry.listsMissingField
	if isReason {
		entry.listsMissingField = true
	}
	if t.charge(entry, len(read.Path)+len(read.Within), &read.Value, &read.Default) || isReason {
		entry.Reads = appendShared(&t.reads, entry.Reads, read)
	}
}

// AddOutput records the output of a transform of an entry.
func (t *Trace) AddOutput(entry *Entry, output Output) {
	if t.charge(entry, 0, &output.Value) {
		entry.Transforms = append(entry.Transforms, output)
	}
}

// AddWrite records a write of an entry.
func (t *Trace) AddWrite(entry *Entry, write *Write) {
	if t.charge(entry, len(write.Text)+len(write.Within), &write.Before, &write.After) {
		entry.Writes = appendShared(&t.writes, entry.Writes, write)
	}
}

// appendShared adds a record to an entry's own. They lie at the end of the shared slice unless another entry has
// taken records since.
func appendShared[T any](shared *[]T, own []T, record *T) []T {
	if len(own) > 0 && &own[len(own)-1] != &(*shared)[len(*shared)-1] {
		return append(own, *record)
	}
	if len(*shared) == cap(*shared) {
		// Earlier entries keep the full slice, so growing it would copy their records for nothing.
		const spareRecords = 16
		*shared = append(make([]T, 0, 2*len(own)+spareRecords), own...)
	}
	*shared = append(*shared, *record)
	return slices.Clip((*shared)[len(*shared)-len(own)-1:])
}

func (t *Trace) hasRoomForValues() bool  { return t.valueBytes <= int(t.limits.TraceBytes) }
func (t *Trace) hasRoomForRecords() bool { return t.recordBytes <= int(t.limits.DocumentBytes) }

// charge counts a record against the limits, and reports whether to keep it. Past the limit on values it
// clears the record's values. Once the records alone are as large as a document may be, it refuses the record.
func (t *Trace) charge(entry *Entry, pathBytes int, values ...*document.Value) bool {
	showedValues := t.ShowsValues()
	for _, v := range values {
		t.valueBytes += v.Size()
		if !t.hasRoomForValues() {
			*v = document.Value{}
		}
	}
	if showedValues && !t.ShowsValues() {
		t.warnOfTruncation(entry, "its values are left out", t.limits.TraceBytes, "max-trace-bytes")
	}

	hadRoom := t.hasRoomForRecords()
	t.recordBytes += bytesPerRecord + pathBytes
	if hadRoom && !t.hasRoomForRecords() && t.Level != None {
		t.warnOfTruncation(entry, "later reads and writes are not listed", t.limits.DocumentBytes, "max-document-bytes")
	}
	return t.hasRoomForRecords()
}

func (t *Trace) warnOfTruncation(entry *Entry, loss string, size limit.Bytes, setting string) {
	t.Diagnostics.AddPastCap(fault.Warning(fault.TraceTruncated, entry.Step.Pointer,
		"the trace passed the limit of %s (--%s), so %s", size, setting, loss))
}
