package diff

import (
	"cmp"
	"hash/maphash"
	"regexp"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// A digest stands for some content. That of a set is the sum of its members'.
type digest uint64

var seed = maphash.MakeSeed()

func (d digest) then(next digest) digest { return digest(maphash.Comparable(seed, [2]digest{d, next})) }

func digestOfText(text string) digest { return digest(maphash.String(seed, text)) }

// exactly tells apart any two values that a render could.
func exactly(v document.Value) digest { return digestOf(v, digestOfText) }

// inEssence is the same for two values whose texts differ only in their comments.
func inEssence(v document.Value) digest {
	return digestOf(v, func(text string) digest {
		if !strings.Contains(text, "\n") {
			return digestOfText(text)
		}
		return essenceOfText(text)
	})
}

func digestOf(v document.Value, ofText func(string) digest) digest {
	sum := digest(v.Kind())
	if !v.IsContainer() {
		return sum.then(ofText(v.Text()))
	}
	for _, item := range v.Items() {
		sum = sum.then(digestOf(item, ofText))
	}
	for key, value := range v.Members() {
		sum += digestOfText(key).then(digestOf(value, ofText))
	}
	return sum
}

func essenceOfText(text string) digest {
	var sum digest
	for _, line := range codeLines(text) {
		if line != "" {
			sum = sum.then(digestOfText(line))
		}
	}
	return sum
}

// essenceOfFile goes by value for a file that is plain YAML or JSON.
func essenceOfFile(f *workspace.File) digest {
	text := cmp.Or(f.Decoded(), f.Text)
	if !files.HoldsDocuments(f.Path) || strings.Contains(text, "{{") {
		return essenceOfText(text)
	}
	values, _, err := yaml.Reader{Limits: new(limit.Defaults())}.All(f.Text, f.Format)
	if err != nil {
		return essenceOfText(text)
	}
	return inEssence(document.NewArray(values...))
}

var (
	templateComment = regexp.MustCompile(`(?s)\{\{(- )?/\*.*?\*/( -)?\}\}`)
	// A comment that holds an action is none, since the action runs.
	lineComment = regexp.MustCompile(`^\s*(#|//)([^{]|\{[^{])*$|\s+#[^{"']*$`)
)

// codeLines returns each line of a template or a program without its comments and the space at its end.
func codeLines(text string) []string {
	text = templateComment.ReplaceAllStringFunc(strings.TrimPrefix(text, "\uFEFF"), func(comment string) string {
		return strings.Repeat("\n", strings.Count(comment, "\n"))
	})
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if strings.ContainsAny(line, "#/") {
			line = lineComment.ReplaceAllString(line, "")
		}
		lines[i] = strings.TrimRight(line, " \t\r")
	}
	return lines
}

// withoutProse drops what a schema says only to its readers.
func withoutProse(v document.Value) document.Value {
	if v.Kind() != document.Object {
		return v.EditItems(func(_ int, item document.Value) document.Value { return withoutProse(item) })
	}
	var members []document.Member
	for key, value := range v.Members() {
		switch {
		case key == "default":
			members = append(members, document.Field(key, value))
		case value.Kind() != document.String || key != "description" && key != "title":
			members = append(members, document.Field(key, withoutProse(value)))
		}
	}
	return document.NewObject(members...)
}
