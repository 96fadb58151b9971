package protocol

import (
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
)

var severities = map[pipeline.Severity]fnv1.Severity{
	pipeline.SeverityNormal:  fnv1.Severity_SEVERITY_NORMAL,
	pipeline.SeverityWarning: fnv1.Severity_SEVERITY_WARNING,
	pipeline.SeverityFatal:   fnv1.Severity_SEVERITY_FATAL,
}

var statuses = map[string]fnv1.Status{
	"True":    fnv1.Status_STATUS_CONDITION_TRUE,
	"False":   fnv1.Status_STATUS_CONDITION_FALSE,
	"Unknown": fnv1.Status_STATUS_CONDITION_UNKNOWN,
}

func keyOf[K, V comparable](table map[K]V, wanted V, otherwise K) K {
	for key, value := range table {
		if value == wanted {
			return key
		}
	}
	return otherwise
}

func encodeResult(result pipeline.Result) *fnv1.Result {
	return &fnv1.Result{
		Severity: severities[result.Severity],
		Reason:   optional(result.Reason),
		Message:  strings.ToValidUTF8(result.Message, "\uFFFD"), // it may quote a value that was cut short
		Target:   encodeTarget(result.ToClaim),
	}
}

func decodeResult(result *fnv1.Result) pipeline.Result {
	return pipeline.Result{
		Severity: keyOf(severities, result.GetSeverity(), pipeline.SeverityWarning),
		Reason:   result.GetReason(),
		Message:  result.GetMessage(),
		ToClaim:  result.GetTarget() == fnv1.Target_TARGET_COMPOSITE_AND_CLAIM,
	}
}

func encodeCondition(condition pipeline.Condition) *fnv1.Condition {
	return &fnv1.Condition{
		Type:    condition.Type,
		Status:  statuses[condition.Status],
		Reason:  condition.Reason,
		Message: optional(condition.Message),
		Target:  encodeTarget(condition.ToClaim),
	}
}

func decodeCondition(condition *fnv1.Condition) pipeline.Condition {
	return pipeline.Condition{
		Type:    condition.GetType(),
		Status:  keyOf(statuses, condition.GetStatus(), "Unknown"),
		Reason:  condition.GetReason(),
		Message: condition.GetMessage(),
		ToClaim: condition.GetTarget() == fnv1.Target_TARGET_COMPOSITE_AND_CLAIM,
	}
}

func encodeTarget(toClaim bool) *fnv1.Target {
	if toClaim {
		return fnv1.Target_TARGET_COMPOSITE_AND_CLAIM.Enum()
	}
	return fnv1.Target_TARGET_COMPOSITE.Enum()
}

func optional(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
