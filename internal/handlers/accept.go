package handlers

import (
	"cmp"
	"strings"

	"github.com/munnerz/goautoneg"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// acceptedFormat is JSON unless the Accept headers prefer YAML. The library parses them; its own choice
// would ignore q=0, and the rule of RFC 9110 that the most specific range gives a type its weight.
func acceptedFormat(headers []string) document.Format {
	accept := strings.Join(headers, ",")
	if accept == "" || accept == "*/*" || accept == contentTypes[document.JSON] {
		return document.JSON
	}
	// The library minds capitals and tabs, and the RFC does not.
	ranges := goautoneg.ParseAccept(strings.Join(strings.Fields(strings.ToLower(accept)), ""))
	forYAML := preferenceFor(document.YAML, ranges)
	if forYAML.weight > 0 && forYAML.beats(preferenceFor(document.JSON, ranges)) {
		return document.YAML
	}
	return document.JSON
}

// preference is what the most specific range that covers a format says of it.
type preference struct {
	weight      float64
	specificity int
	position    int
}

func (p preference) beats(other preference) bool {
	order := cmp.Or(
		cmp.Compare(p.weight, other.weight),
		cmp.Compare(p.specificity, other.specificity),
		cmp.Compare(other.position, p.position))
	return order > 0
}

func preferenceFor(format document.Format, ranges []goautoneg.Accept) preference {
	var best preference
	for position, accepted := range ranges {
		if s := specificity(accepted.Type+"/"+accepted.SubType, format); s > best.specificity {
			best = preference{weight: accepted.Q, specificity: s, position: position}
		}
	}
	return best
}

// specificity is 0 if the range does not cover the format. YAML has older names too, such as text/x-yaml.
func specificity(mediaRange string, format document.Format) int {
	switch {
	case mediaRange == contentTypes[format], format == document.YAML && formatOf(mediaRange) == document.YAML:
		return 3
	case mediaRange == "application/*":
		return 2
	case mediaRange == "*/*":
		return 1
	default:
		return 0
	}
}
