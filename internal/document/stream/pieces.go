package stream

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Piece is a run of whole documents of a file, as they were saved. The pieces of a file make up its bytes.
type Piece struct {
	Text        string
	LinesBefore int
	IsLast      bool
}

// IsWhole reports whether the piece is all of its file.
func (p Piece) IsWhole() bool { return p.LinesBefore == 0 && p.IsLast }

// ErrNoEnd says that a document did not end within the bytes that a piece may have.
var ErrNoEnd = errors.New("the document does not end")

// Pieces cuts a file into pieces of about a size, or larger where one document is. It looks only at the starts of
// lines, so a text in UTF-16 is one piece.
func Pieces(from io.Reader, size, mostBytes int) iter.Seq2[Piece, error] {
	return func(yield func(Piece, error) bool) {
		var pending bytes.Buffer
		var piece Piece
		for wanted := size; ; {
			_, err := io.CopyN(&pending, from, int64(wanted))
			piece.IsLast = errors.Is(err, io.EOF)
			end := pending.Len()
			switch {
			case piece.IsLast:
			case err != nil:
				yield(piece, err)
				return
			default:
				end = lastStart(pending.Bytes())
			}
			if end == 0 && !piece.IsLast {
				if pending.Len() > mostBytes {
					yield(piece, ErrNoEnd)
					return
				}
				wanted = pending.Len() // doubling keeps the search linear
				continue
			}
			piece.Text = string(pending.Next(end))
			if !yield(piece, nil) || piece.IsLast {
				return
			}
			piece.LinesBefore += strings.Count(piece.Text, "\n")
			wanted = size
		}
	}
}

// lastStart returns where the last document starts that has content both before and after its start, or 0. So no
// piece is taken for a file that holds nothing.
func lastStart(text []byte) int {
	mayBeJSON := startsJSON(bytes.TrimLeft(text, document.ByteOrderMark+" \t\r\n"))
	firstContent := len(text) - len(fromFirstContent(text))
	hasContentAfter := false
	end := bytes.LastIndexByte(text, '\n')
	for end > firstContent {
		start := bytes.LastIndexByte(text[:end], '\n') + 1
		line := text[start:end]
		hasContentAfter = hasContentAfter || isContent(line)
		if start > firstContent && hasContentAfter {
			before := text[:start]
			if isMarker(line) && !endsInDirective(before) || mayBeJSON && startsJSON(line) && endsJSON(lastLine(before)) {
				return start
			}
		}
		end = start - 1
	}
	return 0
}

func fromFirstContent(text []byte) []byte {
	for line := range bytes.Lines(text) {
		if isContent(bytes.TrimPrefix(line, []byte(document.ByteOrderMark))) {
			break
		}
		text = text[len(line):]
	}
	return text
}

// isContent is true only of a line that is surely part of a document that is not empty.
func isContent(line []byte) bool {
	line = bytes.TrimSpace(line)
	return len(line) > 0 && !isMarker(line) && !bytes.ContainsAny(line[:1], "#%./~") && !bytes.EqualFold(line, []byte("null"))
}

func isMarker(line []byte) bool {
	rest, isCut := bytes.CutPrefix(line, []byte("---"))
	return isCut && (len(rest) == 0 || bytes.ContainsAny(rest[:1], " \t\r\n"))
}

// endsInDirective reports whether the document that follows has begun already, with a line such as %YAML 1.2.
func endsInDirective(text []byte) bool {
	for len(text) > 0 {
		line := lastLine(text)
		if trimmed := bytes.TrimSpace(line); len(trimmed) > 0 && trimmed[0] != '#' {
			return line[0] == '%'
		}
		text = text[:len(text)-len(line)]
	}
	return false
}

// lastLine takes a text that ends in a line break.
func lastLine(text []byte) []byte { return text[bytes.LastIndexByte(text[:len(text)-1], '\n')+1:] }

func startsJSON(line []byte) bool { return len(line) > 0 && (line[0] == '{' || line[0] == '[') }

// endsJSON is true of a value on one line, and of the last line of one that is indented. Inside a value, a comma
// would have to come before the next.
func endsJSON(line []byte) bool {
	line = bytes.TrimRight(line, " \t\r\n")
	return bytes.HasSuffix(line, []byte("}")) && (line[0] == '{' || len(line) == 1) ||
		bytes.HasSuffix(line, []byte("]")) && (line[0] == '[' || len(line) == 1)
}

// Singles cuts a piece in UTF-8 into its documents without reading them, so that one which is broken spoils no other.
func (p Piece) Singles() (singles []Piece) {
	text := []byte(p.Text + "\n")
	first, _, _ := bytes.Cut(bytes.TrimSpace(text), []byte("\n"))
	if startsJSON(first) && endsJSON(first) && !strings.Contains(p.Text, "\n---") {
		for line := range strings.SplitSeq(p.Text, "\n") {
			singles = append(singles, Piece{Text: strings.TrimSuffix(line, "\r"), LinesBefore: p.LinesBefore + len(singles)})
		}
		return singles
	}
	lines := p.LinesBefore + strings.Count(p.Text, "\n")
	for end := len(p.Text); end > 0; end = len(text) {
		text = text[:lastStart(text)]
		single := p.Text[len(text):end]
		lines -= strings.Count(single, "\n")
		singles = append(singles, Piece{Text: single, LinesBefore: lines})
	}
	slices.Reverse(singles)
	return singles
}
