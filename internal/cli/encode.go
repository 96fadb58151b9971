package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// toYAML returns nothing for a value that is Absent.
func (s *session) toYAML(v document.Value) ([]byte, error) {
	if !v.Exists() {
		return nil, nil
	}
	text, fits := yaml.Append(nil, v, s.service.Limits().ReplyBytes())
	if !fits {
		return nil, s.service.Limits().ReplyTooLarge()
	}
	return text, nil
}

// toJSON indents, unless a document is so deep and so large that the spaces could pass the limit on a reply.
func (s *session) toJSON(v document.Value) []byte {
	const indent = "  "
	text := document.AppendJSON(nil, v)
	var indented bytes.Buffer
	if v.Count()*v.Depth()*len(indent) <= s.service.Limits().ReplyBytes() && json.Indent(&indented, text, "", indent) == nil {
		text = indented.Bytes()
	}
	if bytes.Contains(text, []byte("##")) {
		text = []byte(bracketCommands.Replace(string(text)))
	}
	return append(escapeControls(text), '\n')
}

// escapeControls escapes the control characters that JSON allows in a string, and a terminal may obey.
func escapeControls(jsonText []byte) []byte {
	isControl := func(r rune) bool { return r >= ' ' && unicode.IsControl(r) }
	if !bytes.ContainsFunc(jsonText, isControl) {
		return jsonText
	}
	var out bytes.Buffer
	for _, r := range string(jsonText) {
		if isControl(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.Bytes()
}

// printDiff prints a unified diff of two documents as YAML, and nothing if they are equal. Either may be Absent.
func (s *session) printDiff(name string, before, after document.Value) error {
	if document.Equal(before, after) {
		return nil
	}
	oldText, err := s.toYAML(before)
	if err != nil {
		return err
	}
	newText, err := s.toYAML(after)
	if err != nil {
		return err
	}
	text := udiff.Unified(diffLabel("a/", name, before), diffLabel("b/", name, after), string(oldText), string(newText))
	s.stdout.diff(withoutCommands(text))
	return nil
}

func diffLabel(side, name string, v document.Value) string {
	if !v.Exists() {
		return "/dev/null"
	}
	return side + strings.TrimPrefix(printable(name), "/")
}
