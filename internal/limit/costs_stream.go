package limit

import "time"

// Streams of documents.
var (
	// A step on one document of a stream, for its entry in the trace.
	StreamStep = Cost{Doing: "patching so many documents", Kept: 256}
	// A byte of a text that is read with the span of each value.
	EditedByte = Cost{Doing: "reading the text", Time: 30 * time.Nanosecond}
)

// BytesPerSpan is the memory of one value's node in a text that is open for editing. A short text of many values
// is so counted as heavy work.
const BytesPerSpan = 200
