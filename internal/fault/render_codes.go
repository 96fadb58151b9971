package fault

// The codes of what a render says where a cluster would not do as the Composition reads.
const (
	DuplicateName   Code = "duplicate_name"
	Overridden      Code = "overridden"
	MetadataDropped Code = "metadata_dropped"
	NotComposed     Code = "not_composed"
)
