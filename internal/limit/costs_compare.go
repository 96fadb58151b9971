package limit

import "time"

// The costs of pairing two documents. Each level of them pays for what it goes through.
var (
	// A key or an item that is compared or hashed.
	ComparedValue = Cost{Doing: "comparing the documents", Time: 100 * time.Nanosecond}
	// A byte of a container whose text is compared.
	ComparedByte = Cost{Doing: ComparedValue.Doing, Time: time.Nanosecond}
	// An item for which a partner is looked for.
	PairedItem = Cost{Doing: ComparedValue.Doing, Time: 300 * time.Nanosecond}
	// A change that a reply is to list, and a byte of its path.
	ListedChange   = Cost{Doing: "listing the changes", Kept: 256}
	ChangePathByte = Cost{Doing: ListedChange.Doing, Kept: 8}
)
