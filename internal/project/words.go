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

// Abridged spells a value as JSON on one line, and cuts a long one short.
func Abridged(v document.Value) string {
	const longest = 100
	text := v.String()
	if short := fmt.Sprintf("%.*s", longest, text); len(short) < len(text) {
		return short + "..."
	}
	return text
}
