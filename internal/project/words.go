package project

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Sample lists the first few of some names, and counts the rest.
func Sample(names []string) string {
	const shown = 3
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:shown], ", ") + " and " + strconv.Itoa(len(names)-shown) + " more"
}

// Abridged spells a value for a report: as JSON on one line, with no secret, and cut short if it is long.
func Abridged(v document.Value) string {
	const longest = 100
	if v.IsSecret() {
		return document.Hidden
	}
	text := v.Redacted().String()
	if short := fmt.Sprintf("%.*s", longest, text); len(short) < len(text) {
		return short + "..."
	}
	return text
}
