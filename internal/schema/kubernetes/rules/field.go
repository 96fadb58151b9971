package rules

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/schema/report"
)

// field is a value of the object, or the lack of one. A rule on its form passes one that is blank.
type field struct {
	document.Value
	parent     *field
	segment    document.Segment
	violations *[]report.Violation
}

func (f field) child(segment document.Segment) field {
	return field{Value: f.Child(segment), parent: &f, segment: segment, violations: f.violations}
}

func (f field) get(keys ...string) field {
	for _, key := range keys {
		f = f.child(document.Key(key))
	}
	return f
}

// each yields the items of a list or the values of a map.
func (f field) each() iter.Seq[field] {
	return func(yield func(field) bool) {
		for i := range f.Items() {
			if !yield(f.child(document.Index(i))) {
				return
			}
		}
		for key := range f.Keys() {
			if !yield(f.get(key)) {
				return
			}
		}
	}
}

func (f field) fail(format string, args ...any) {
	if len(*f.violations) >= fault.MaxFaults {
		return
	}
	var path document.Path
	for at := &f; at.parent != nil; at = at.parent {
		path = append(path, at.segment)
	}
	slices.Reverse(path)
	*f.violations = append(*f.violations, report.Violation{Path: path, Message: fmt.Sprintf(format, args...)})
}

func (f field) isBlank() bool {
	return !f.IsSet() || f.Kind() == document.String && f.Str() == "" || f.Kind() == document.Array && f.Len() == 0
}

func (f field) required() field {
	if f.isBlank() {
		f.fail("is required")
	}
	return f
}

func (f field) oneOf(allowed ...string) {
	if !f.isBlank() && !slices.Contains(allowed, f.Str()) {
		f.fail("must be %s", strings.Join(allowed, " or "))
	}
}

func (f field) notNegative() {
	if f.Float() < 0 {
		f.fail("must be at least 0")
	}
}

// unique refuses a text that an earlier field had.
func (f field) unique(seen map[string]bool) field {
	if seen[f.Str()] && !f.isBlank() {
		f.fail("is the same as an earlier one")
	}
	seen[f.Str()] = true
	return f
}

// countSet counts the members that are not null, other than some.
func (f field) countSet(except ...string) int {
	count := 0
	for key, value := range f.Members() {
		if value.IsSet() && !slices.Contains(except, key) {
			count++
		}
	}
	return count
}

// form is a rule for a name.
type form struct {
	check  func(string) []string
	phrase string
}

const labelText = "at most 63 letters, digits, hyphens, underscores and dots, with a letter or digit at each end"

var (
	dnsLabel     = form{validation.IsDNS1123Label, "at most 63 lower-case letters, digits and hyphens, with no hyphen at either end"}
	dnsSubdomain = form{validation.IsDNS1123Subdomain, "lower-case letters, digits, hyphens and dots, with a letter or digit at each end"}
	portName     = form{validation.IsValidPortName, "a name of at most 15 lower-case letters, digits and hyphens, with a letter in it"}
	dataKey      = form{validation.IsConfigMapKey, "at most 253 letters, digits, hyphens, underscores and dots"}
	labelKey     = form{validation.IsQualifiedName, labelText + ", after an optional domain and slash"}
	labelValue   = form{validation.IsValidLabelValue, labelText}
)

func (r form) allows(text string) bool {
	const longest = 253 + 1 + 63
	return len(text) <= longest && len(r.check(text)) == 0
}

func (f field) is(r form) field {
	if !f.isBlank() && !r.allows(f.Str()) {
		f.fail("must be %s", r.phrase)
	}
	return f
}

func (f field) keyIs(r form) {
	if !r.allows(f.segment.Key) {
		f.fail("has a key that is not %s", r.phrase)
	}
}

func (f field) areLabels() {
	for label := range f.each() {
		label.is(labelValue).keyIs(labelKey)
	}
}

// isPort takes a number, or else the name of a container's port.
func (f field) isPort() {
	const highest = 65535
	if f.IsNumber() && (f.Float() < 1 || f.Float() > highest) {
		f.fail("must be from 1 to %d", highest)
	}
	if f.Kind() == document.String {
		f.is(form{portName.check, "a number without quotes, or " + portName.phrase})
	}
}

// isPortOrZero is for a port in which 0 leaves the choice to the server.
func (f field) isPortOrZero() {
	if !f.IsNumber() || f.Float() != 0 {
		f.isPort()
	}
}

func (f field) isProtocol() { f.oneOf("TCP", "UDP", "SCTP") }
