package cli

import (
	"context"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

var formats = map[string]document.Format{"json": document.JSON, "yaml": document.YAML}

// textOf returns a file's own bytes. In a stream it is UTF-8 with no mark, and ends in a line break.
func (s *session) textOf(e workspace.Edited, inStream bool) string {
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
	return text
}

func (s *session) printValues(stream *yamlStream, values []document.Value, format document.Format) error {
	for _, v := range values {
		if format == document.JSON {
			if err := edit.CheckFitsJSON(v); err != nil {
				return err
			}
			stream.out.document(s.toJSON(v))
			continue
		}
		text, err := edit.Print(limit.NewBudget(context.Background(), s.service.Limits()), v)
		if err != nil {
			return err
		}
		stream.add(text)
	}
	return nil
}

// yamlStream prints texts one after another, with one --- between them however they start and end.
type yamlStream struct {
	out      *printer
	lastLine string // "" until something has been printed
}

func (s *yamlStream) add(text string) {
	firstLine, rest, _ := strings.Cut(text, "\n")
	switch {
	case s.lastLine == "" || text == "":
	case strings.HasPrefix(text, "%"): // a directive may only follow the end of a document
		s.out.text("...\n")
	case isBareMarker(s.lastLine) && isBareMarker(firstLine):
		text = rest
	case !isBareMarker(s.lastLine) && !isMarker(firstLine):
		s.out.text("---\n")
	}
	s.goOn(text)
}

// goOn prints more of the last text.
func (s *yamlStream) goOn(text string) {
	s.out.text(text)
	if text != "" {
		lastBreak := strings.LastIndexByte(strings.TrimSuffix(text, "\n"), '\n')
		s.lastLine = text[lastBreak+1:]
	}
}

// isMarker reports whether a line starts a document. It may go on with a comment or a value.
func isMarker(line string) bool { return isBareMarker(line) || strings.HasPrefix(line, "--- ") }

func isBareMarker(line string) bool { return strings.TrimRight(line, " \t\r\n") == "---" }
