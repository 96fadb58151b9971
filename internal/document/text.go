package document

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/patchbay-dev/patchbay/internal/fault"
)

// ByteOrderMark is the character that some editors put before a text.
const ByteOrderMark = "\ufeff"

// DecodeText returns saved text as UTF-8 with no byte order mark.
func DecodeText(saved string) (string, error) {
	if strings.HasPrefix(saved, "\xff\xfe\x00\x00") || strings.HasPrefix(saved, "\x00\x00\xfe\xff") {
		return "", SyntaxError("", 0, "the text is UTF-32; save it as UTF-8")
	}
	utf16 := utf16Of(saved)
	if utf16 == nil {
		return strings.TrimPrefix(saved, ByteOrderMark), nil // its readers check it, and can say where it is broken
	}
	// The decoder never fails. It puts U+FFFD for a broken character, which must not pass in silence.
	text, _, _ := transform.String(unicode.BOMOverride(utf16.NewDecoder()), saved)
	if at := strings.IndexRune(text, utf8.RuneError); at >= 0 && EncodeLike(saved, text) != saved {
		return "", SyntaxError(text, at, "the text is UTF-16 with a broken character")
	}
	return text, nil
}

// EncodeLike undoes DecodeText: it returns text as saved was saved, if that was as UTF-16.
func EncodeLike(saved, text string) string {
	if utf16 := utf16Of(saved); utf16 != nil {
		text, _ = utf16.NewEncoder().String(text) // UTF-16 has every character
	}
	return text
}

// utf16Of returns the kind of UTF-16 that a text is in, or nil. As YAML's specification has it, one with no mark
// is known by the zero byte beside its first character.
func utf16Of(saved string) encoding.Encoding {
	switch {
	case strings.HasPrefix(saved, "\xff\xfe"):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case strings.HasPrefix(saved, "\xfe\xff"):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case len(saved) < 2 || (saved[0] == 0) == (saved[1] == 0):
		return nil
	case saved[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	default:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
}

// Position returns the line and column, both from 1, of a byte offset in a text.
func Position(text string, offset int) (line, column int) {
	before := strings.TrimPrefix(text[:offset], ByteOrderMark)
	breaks := strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	lineStart := strings.LastIndexAny(before, "\r\n") + 1
	return breaks + 1, utf8.RuneCountInString(before[lineStart:]) + 1
}

// SyntaxError reports that a text cannot be read at a byte offset.
func SyntaxError(text string, offset int, cause string) error {
	line, column := Position(text, offset)
	err := fault.New(fault.MalformedBody, "", "%s%s", cause, atPlace(line, column))
	err.Faults[0].Line = line
	err.Faults[0].Column = column
	return err
}

func atPlace(line, column int) string { return fmt.Sprintf(" at line %d, column %d", line, column) }

// MoveDown returns the faults of a text as they would be with so many lines before it.
func MoveDown(err error, lines int) error {
	return fault.Rewrite(err, func(f *fault.Fault) {
		f.Message = strings.Replace(f.Message, atPlace(f.Line, f.Column), atPlace(f.Line+lines, f.Column), 1)
		if lines > 0 {
			f.Line = max(f.Line, 1) + lines
		}
	})
}
