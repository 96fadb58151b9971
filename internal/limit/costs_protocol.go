package limit

import "time"

const readingMessage = "reading a function's message"

// The costs of Crossplane's protocol, in which each of these can take as little as two bytes.
var (
	// A result, a condition, a credential or a connection detail.
	DecodedMessage = Cost{Doing: readingMessage, Time: 300 * time.Nanosecond, Scratch: 256}
	// A resource, without its object.
	DecodedResource = Cost{Doing: readingMessage, Kept: 256}
	// A key of a Struct that waits to be sorted.
	PendingMember = Cost{Doing: readingMessage, Time: 500 * time.Nanosecond, Scratch: 64}
)
