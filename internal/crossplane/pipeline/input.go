package pipeline

import (
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// InputHeader holds the fields that any input may have, and that no function checks. Embed it for bind.Strict.
type InputHeader struct {
	APIVersion string         `json:"apiVersion"`
	Kind       string         `json:"kind"`
	Metadata   document.Value `json:"metadata"`
}

// ParseTTL reads the ttl in an input. The empty text gives DefaultTTL.
func ParseTTL(text, pointer string) (time.Duration, error) {
	if text == "" {
		return DefaultTTL, nil
	}
	ttl, err := time.ParseDuration(text)
	if err != nil {
		return 0, fault.Invalid(pointer, "must be a duration such as 90s or 5m")
	}
	return ttl, nil
}
