package fault

// WarningCode names a class of warning for programs.
type WarningCode string

// The codes that warnings carry.
const (
	NearMiss             WarningCode = "near_miss"
	Overwritten          WarningCode = "overwritten"
	EmptyValueReplaced   WarningCode = "empty_value_replaced"
	NoMatch              WarningCode = "no_match"
	UnknownField         WarningCode = "unknown_field"
	SchemaMissing        WarningCode = "schema_missing"
	ManagedFieldsMissing WarningCode = "managed_fields_missing"
	RequiredIgnored      WarningCode = "required_ignored"
	IgnoredWrite         WarningCode = "ignored_write"
	TraceTruncated       WarningCode = "trace_truncated"
)

// Warning is something that went through but is probably not what the author meant.
// Its message quotes no document value.
type Warning struct {
	Code    WarningCode
	Pointer string
	Message string
}

// Strict turns warnings into the error of a strict request. It returns nil if there are none.
func Strict(warnings []Warning) error {
	var faults List
	for _, w := range warnings {
		faults.Add(New(StrictWarning, w.Pointer, "%s: %s", w.Code, w.Message))
	}
	return faults.Err()
}
