package explore

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/schema/sample"
)

const longestText = sample.Longest

// text derives a string. Where any will do it is the field's own name, so that one can tell where it came from.
func (f *field) text(n int) string {
	if text := sample.OfFormat(f.schema.Get("format").Str(), n); text != "" {
		return text
	}
	longest := longestText
	if bound := f.schema.Get("maxLength"); bound.IsNumber() {
		longest = min(max(int(bound.Int()), 0), longest)
	}
	shortest := min(max(int(f.schema.Get("minLength").Int()), 0), longest)
	return f.textOfLength(shortest, longest, n)
}

func (f *field) textOfLength(shortest, longest, n int) string {
	if pattern := f.schema.Get("pattern").Str(); pattern != "" {
		return sample.Matching(pattern, shortest, longest, n)
	}
	text := []rune("my-" + strings.ToLower(f.name) + suffix(n))
	for len(text) < shortest {
		text = append(text, 'x')
	}
	return strings.TrimPrefix(string(text[max(len(text)-max(longest, 0), 0):]), "-")
}
