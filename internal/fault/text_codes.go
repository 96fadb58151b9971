package fault

// The codes that come of editing a text.
const (
	AnchorChanged Code = "anchor_changed"
	Encrypted     Code = "encrypted"
)
