package transform

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// ToJSON is the ToJson conversion, which is also how Crossplane spells a connection detail that is not a string.
func ToJSON(budget *limit.Budget, v document.Value) (string, error) { return toJSON(budget, v) }
