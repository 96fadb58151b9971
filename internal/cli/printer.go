package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"
)

// Stream is somewhere that the program writes.
type Stream struct {
	io.Writer
	Terminal bool
}

func standardStream(file *os.File) Stream {
	return Stream{Writer: file, Terminal: term.IsTerminal(int(file.Fd()))}
}

// style is the parameter of a terminal's Select Graphic Rendition.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

// span is a stretch of a line in one style.
type span struct {
	style style
	text  string
}

func (s style) of(text string) span { return span{style: s, text: text} }

// printer writes to a stream. Its errors are kept until Flush.
type printer struct {
	*bufio.Writer
	terminal bool
	colour   bool
	eager    bool // each line goes out at once
}

func newPrinter(stream Stream) *printer {
	colour := stream.Terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return &printer{Writer: bufio.NewWriter(stream), terminal: stream.Terminal, colour: colour}
}

// line is the one way that text for a person is written, so that no document or file name can control a terminal
// or a CI job.
func (p *printer) line(spans ...span) {
	for _, s := range spans {
		if p.colour && s.style != plain && s.text != "" {
			fmt.Fprintf(p, "\x1b[%sm%s\x1b[0m", s.style, printable(s.text))
		} else {
			fmt.Fprint(p, printable(s.text))
		}
	}
	fmt.Fprintln(p)
	if p.eager {
		_ = p.Flush()
	}
}

// document writes JSON or YAML as it is.
func (p *printer) document(text []byte) { _, _ = p.Write(text) }

// text writes a file's own text.
func (p *printer) text(text string) { _, _ = p.WriteString(text) }

var diffStyles = map[byte]style{'+': green, '-': red, '@': cyan}

// diff writes the unified diff of one file: as it is for git apply, or in colour for a person.
func (p *printer) diff(text string) {
	if !p.terminal {
		p.text(text)
		return
	}
	const headerLines = 2
	for i, line := range slices.Collect(strings.Lines(text)) {
		style := diffStyles[line[0]]
		if i < headerLines {
			style = bold
		}
		p.line(style.of(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")))
	}
}
