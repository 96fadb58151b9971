package cli

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/project"
)

var formats = map[string]document.Format{"json": document.JSON, "yaml": document.YAML}

// show prints files as they have been edited, or their diffs. Several files make one stream.
func (c *patchCommand) show(s *session, edits []project.Edited) error {
	format := formats[c.Output]
	for i, e := range edits {
		if c.Diff {
			s.stdout.diff(e.Diff())
			continue
		}
		if i > 0 && format != document.JSON {
			s.stdout.line(plain.of("---"))
		}
		keepsText := format == document.Unknown || format == document.YAML && e.Before.Format == document.YAML
		if keepsText {
			s.printText(e, len(edits) > 1)
		} else if err := s.printValues(e.After.Values, format); err != nil {
			return err
		}
	}
	return nil
}

// printText prints a file's own bytes. In a stream it is UTF-8 with no mark, and ends in a line break.
func (s *session) printText(e project.Edited, inStream bool) {
	text := e.After.Saved()
	if inStream || s.stdout.terminal {
		text = strings.TrimPrefix(e.After.Text, "\ufeff")
	}
	if inStream && text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	if s.stdout.terminal && e.Before.Format == document.JSON {
		text = string(escapeControls([]byte(text)))
	}
	s.stdout.text(text)
}

func (s *session) printValues(values []document.Value, format document.Format) error {
	for i, v := range values {
		if i > 0 && format != document.JSON {
			s.stdout.line(plain.of("---"))
		}
		if err := s.printValue(v, format); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) printValue(v document.Value, format document.Format) error {
	if format == document.JSON {
		s.stdout.document(s.toJSON(v))
		return nil
	}
	text, err := s.toYAML(v)
	s.stdout.document(text)
	return err
}
