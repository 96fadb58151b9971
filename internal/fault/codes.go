package fault

// Code names a class of error, warning or note for programs.
type Code string

// The codes that errors carry.
const (
	MalformedBody        Code = "malformed_body"
	InvalidRequest       Code = "invalid_request"
	Unauthorized         Code = "unauthorized"
	Forbidden            Code = "forbidden"
	NotFound             Code = "not_found"
	MethodNotAllowed     Code = "method_not_allowed"
	RequestTimeout       Code = "request_timeout"
	Conflict             Code = "conflict"
	TooLarge             Code = "too_large"
	UnsupportedMediaType Code = "unsupported_media_type"
	Blocked              Code = "blocked"
	StepFailed           Code = "step_failed"
	ForbiddenWrite       Code = "forbidden_write"
	AssertionFailed      Code = "assertion_failed"
	SchemaViolation      Code = "schema_violation"
	StrictWarning        Code = "strict_warning"
	UnsupportedFunction  Code = "unsupported_function"
	FunctionFailed       Code = "function_failed"
	LimitExceeded        Code = "limit_exceeded"
	Canceled             Code = "canceled"
	Internal             Code = "internal"
	Overloaded           Code = "overloaded"
)

// The codes of warnings.
const (
	NearMiss             Code = "near_miss"
	Overwritten          Code = "overwritten"
	EmptyValueReplaced   Code = "empty_value_replaced"
	NoMatch              Code = "no_match"
	LossyMerge           Code = "lossy_merge"
	UnknownField         Code = "unknown_field"
	SchemaMissing        Code = "schema_missing"
	ManagedFieldsMissing Code = "managed_fields_missing"
	RequiredIgnored      Code = "required_ignored"
	IgnoredWrite         Code = "ignored_write"
	ReadinessUnknown     Code = "readiness_unknown"
	TraceTruncated       Code = "trace_truncated"
)

// The codes of the warnings and notes of a render.
const (
	NoValue         Code = "no_value"
	FunctionDefect  Code = "function_defect"
	Retyped         Code = "retyped"
	NotRepeatable   Code = "not_repeatable"
	ObservedIgnored Code = "observed_ignored"
)

// The codes of lint's own findings.
const (
	UnknownPath     Code = "unknown_path"
	UnknownKind     Code = "unknown_kind"
	TypeMismatch    Code = "type_mismatch"
	DependencyCycle Code = "dependency_cycle"
	UnmappedValue   Code = "unmapped_value"
	UnusedPatchSet  Code = "unused_patch_set"
	NotPortable     Code = "not_portable"
)

// The codes that come of editing a text.
const (
	AnchorChanged Code = "anchor_changed"
	Encrypted     Code = "encrypted"
)

// The codes that a render gives where a cluster would do something other than what the Composition seems to ask.
const (
	DuplicateName   Code = "duplicate_name"
	Overridden      Code = "overridden"
	MetadataDropped Code = "metadata_dropped"
	NotComposed     Code = "not_composed"
	Orphaned        Code = "orphaned"
	Simulated       Code = "simulated"
)
