package edit

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// lines is a text whose last line is ended. A file may be one very long line, so the methods that are called for
// every edit inside brackets look no further than the blanks around an offset.
type lines string

func endLastLine(text string) lines {
	if finalBreak(text) != "" {
		return lines(text)
	}
	if !strings.Contains(text, "\n") && !strings.Contains(text, "\r") { // far quicker than a search from the end
		return lines(text + "\n")
	}
	return lines(text + lines(text).breakBefore(len(text)))
}

// finalBreak returns the line break that a text ends in, or "".
func finalBreak(text string) string {
	switch {
	case strings.HasSuffix(text, "\r\n"):
		return "\r\n"
	case strings.HasSuffix(text, "\n"), strings.HasSuffix(text, "\r"):
		return text[len(text)-1:]
	default:
		return ""
	}
}

// breakBefore returns the line break that is in use at an offset.
func (l lines) breakBefore(at int) string {
	if before := strings.LastIndexAny(string(l[:at]), "\r\n"); before >= 0 {
		return finalBreak(string(l[:before+1]))
	}
	if end := l.end(at); end < len(l) {
		return string(l[end:l.next(end)])
	}
	return "\n"
}

// start returns where the line of an offset starts, after any byte order mark.
func (l lines) start(at int) int {
	start := strings.LastIndexAny(string(l[:at]), "\r\n") + 1
	return at - len(strings.TrimPrefix(string(l[start:at]), document.ByteOrderMark))
}

// end returns the offset of the break that ends the line of an offset.
func (l lines) end(at int) int {
	if length := strings.IndexAny(string(l[at:]), "\r\n"); length >= 0 {
		return at + length
	}
	return len(l)
}

// next returns where the line after that of an offset starts.
func (l lines) next(at int) int {
	end := l.end(at)
	if strings.HasPrefix(string(l[end:]), "\r\n") {
		return end + len("\r\n")
	}
	return min(end+1, len(l))
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func (l lines) skipBlanks(at int) int {
	for at < len(l) && isBlank(l[at]) {
		at++
	}
	return at
}

func (l lines) skipWhiteSpace(at int) int { return document.SkipJSONSpace(string(l), at) }

func (l lines) skipBlanksBack(at int) int {
	for at > 0 && isBlank(l[at-1]) {
		at--
	}
	return at
}

// startsLine reports whether only indentation stands before an offset.
func (l lines) startsLine(at int) bool {
	before := strings.TrimSuffix(string(l[:l.skipBlanksBack(at)]), document.ByteOrderMark)
	return before == "" || finalBreak(before) != ""
}

// indentation returns the blanks before an offset.
func (l lines) indentation(at int) string { return string(l[l.skipBlanksBack(at):at]) }

func (l lines) nextByte(at int) byte {
	at = l.skipBlanks(at)
	if at < len(l) {
		return l[at]
	}
	return '\n'
}

func (l lines) commentFollows(at int) bool { return l.nextByte(at) == '#' }

func (l lines) breakFollows(at int) bool { return l.nextByte(at) == '\n' || l.nextByte(at) == '\r' }

// endsLine reports whether at most a comment stands after an offset.
func (l lines) endsLine(at int) bool { return l.commentFollows(at) || l.breakFollows(at) }

// aboveComments returns the start of the comment lines directly above the entry that starts its line at an offset.
// It stays after floor, and leaves out comments that stand further in, which are about what is above them.
func (l lines) aboveComments(entry, floor int) int {
	start := l.skipBlanksBack(entry)
	indent := entry - start
	for start > floor {
		above := l.start(start - len(finalBreak(string(l[:start]))))
		if above == start || above < floor || !l.commentFollows(above) || l.skipBlanks(above)-above > indent {
			break
		}
		start = above
	}
	return start
}

// pastDeeperComments moves from the start of a line past the comment lines that stand further in than indent.
func (l lines) pastDeeperComments(start, indent int, acrossEmptyLines bool) int {
	for line := start; line < len(l); line = l.next(line) {
		switch {
		case l.commentFollows(line) && l.skipBlanks(line)-line > indent:
			start = l.next(line)
		case !acrossEmptyLines || !l.breakFollows(line):
			return start
		}
	}
	return start
}

// withBreaks gives new text the line break that is in use at an offset.
func (l lines) withBreaks(text string, at int) string {
	if !strings.Contains(text, "\n") {
		return text
	}
	return strings.ReplaceAll(text, "\n", l.breakBefore(at))
}

// commentMarks are the bytes that a comment starts with. See yaml.File.Masked.
const commentMarks = "#\x00"

// pastInlineComments passes the comments of JSON that follow an offset and do not end its line.
func (l lines) pastInlineComments(at int) int {
	for l.nextByte(at) == yaml.InlineComment {
		at = len(l) - len(strings.TrimLeft(string(l[l.skipBlanks(at):]), "\x00"))
	}
	return at
}

func spaces(count int) string { return strings.Repeat(" ", count) }
