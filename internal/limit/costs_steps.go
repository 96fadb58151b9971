package limit

import "time"

// The costs of steps that go through a whole document, or run once for each part of one.
var (
	// A value that `where`, a wildcard or a selector looks at.
	SearchedValue = Cost{Doing: "searching for the objects that `where` or a path asks for", Time: 25 * time.Nanosecond}
	// A value that a guard compares.
	GuardedValue = Cost{Doing: "checking the steps against their guards", Time: 50 * time.Nanosecond}
	// A level of a path in allowWrites or denyWrites.
	GuardLevel = Cost{Doing: "compiling the guards", Time: 500 * time.Nanosecond, Kept: 512}
	// A key or an item that a strategic merge goes through.
	MergedValue = Cost{Doing: "the strategic merges", Time: 600 * time.Nanosecond}
	// A step on one of the targets that `where`, `forEach` or `within` gives it.
	NarrowedStep = Cost{Doing: "running the steps on each of their targets", Time: 2 * time.Microsecond}
	// A byte of a string that `within` reads and edits.
	EmbeddedByte = Cost{Doing: "editing the documents that `within` opens", Time: 20 * time.Nanosecond}
	// A value in that string.
	EmbeddedValue = Cost{Doing: EmbeddedByte.Doing, Time: 2 * time.Microsecond}
)

// Streams of documents.
var (
	// A step on one document of a stream, for its entry in the trace.
	StreamStep = Cost{Doing: "patching so many documents", Kept: 256}
	// A byte of a text that is read with the span of each value.
	EditedByte = Cost{Doing: "reading the text", Time: 30 * time.Nanosecond}
)

// The most memory that a value takes in work that cannot be interrupted. Budget.Reserve takes these.
const (
	// BytesPerYAMLValue is for a text that is read only for its values.
	BytesPerYAMLValue = 250
	// BytesPerSpan is for one that is opened for editing.
	BytesPerSpan = 560
	// BytesPerFrozenValue is for a spec, Composition or schema that is opened and copied for the cache.
	BytesPerFrozenValue = 240
	// BytesPerTarget is for an item of a List.
	BytesPerTarget = 600
	// BytesPerPairedItem is for an item of a list that is compared with another.
	BytesPerPairedItem = 150
)
