package document

import (
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Format is the syntax of a text.
type Format uint8

// The formats. A text of Unknown format is read by its content.
const (
	Unknown Format = iota
	JSON
	YAML
)

// Reader turns text into values, within limits.
type Reader struct {
	Limits *limit.Limits
	// Envelope is how many levels of the text merely wrap documents, and so do not count as their nesting.
	Envelope int
	// AdmitYAML, if set, may refuse to have a YAML text of about so many values parsed.
	AdmitYAML func(values int) error
}

func (r Reader) maxDepth() int  { return r.Limits.Nesting + r.Envelope }
func (r Reader) tooDeep() error { return r.Limits.CheckNesting(r.Limits.Nesting + 1) }

// All reads the documents of a file or body as people save it, and says which format they were in.
// Empty YAML documents are left out.
func (r Reader) All(saved string, format Format) ([]Value, Format, error) {
	text, err := DecodeText(saved)
	if err != nil {
		return nil, format, err
	}
	if strings.TrimSpace(text) == "" {
		return nil, format, nil
	}
	if v, _ := parseJSON(text, r.maxDepth()); v.Exists() {
		return []Value{v}, JSON, nil // JSON is YAML too, and this is the quick way to read it
	}
	if format == JSON {
		_, err = r.JSON(text)
		return nil, JSON, err
	}
	documents, err := r.YAML(text)
	if err != nil && fault.From(err).Code != fault.Overloaded && format == Unknown && looksLikeJSON(text) {
		_, err = r.JSON(text)
	}
	return documents, YAML, err
}

// One is All for a text that must hold exactly one document.
func (r Reader) One(saved string, format Format) (Value, Format, error) {
	documents, format, err := r.All(saved, format)
	switch {
	case err != nil:
		return Value{}, format, err
	case len(documents) == 0:
		return Value{}, format, fault.New(fault.MalformedBody, "", "the input is empty: expected a JSON or YAML document")
	case len(documents) > 1:
		text, _ := DecodeText(saved)
		line, column := NewLocator(text).Find(1, "")
		return Value{}, format, syntaxError(line, column, "expected one YAML document, but a second one starts")
	}
	return documents[0], format, nil
}

func looksLikeJSON(text string) bool {
	inside := strings.TrimLeft(text, "{["+whiteSpace)
	opens := strings.ContainsAny(text[:len(text)-len(inside)], "{[")
	return opens && (inside == "" || inside[0] == '"') || strings.HasPrefix(inside, "//") || strings.HasPrefix(inside, "/*")
}

// DecodeText returns saved text as UTF-8 with no byte order mark. It knows UTF-16 by its mark, which
// PowerShell writes, or by the zero byte beside a first character that is ASCII.
func DecodeText(saved string) (string, error) {
	switch {
	case strings.HasPrefix(saved, "\xff\xfe\x00\x00"), strings.HasPrefix(saved, "\x00\x00\xfe\xff"):
		return "", syntaxError(1, 1, "the text is UTF-32; save it as UTF-8")
	case strings.HasPrefix(saved, "\xff\xfe"), len(saved) > 1 && saved[0] != 0 && saved[1] == 0:
		return decodeUTF16(saved, binary.LittleEndian)
	case strings.HasPrefix(saved, "\xfe\xff"), len(saved) > 1 && saved[0] == 0 && saved[1] != 0:
		return decodeUTF16(saved, binary.BigEndian)
	default:
		return strings.TrimPrefix(saved, "\ufeff"), nil
	}
}

func decodeUTF16(saved string, order binary.ByteOrder) (string, error) {
	if len(saved) > 1 && order.Uint16([]byte(saved[:2])) == '\ufeff' {
		saved = saved[2:]
	}
	var text strings.Builder
	text.Grow(len(saved) / 2)
	for rest := []byte(saved); len(rest) > 0; rest = rest[2:] {
		r, valid := utf8.RuneError, len(rest) >= 2
		if valid {
			r = rune(order.Uint16(rest))
		}
		if utf16.IsSurrogate(r) {
			if valid = len(rest) >= 4; valid {
				rest = rest[2:]
				r = utf16.DecodeRune(r, rune(order.Uint16(rest)))
				valid = r != utf8.RuneError
			}
		}
		if !valid {
			return "", syntaxErrorAt(text.String(), text.Len(), "the text is UTF-16 with a broken character")
		}
		text.WriteRune(r)
	}
	return text.String(), nil
}

func duplicateKey(key string) string { return fmt.Sprintf("duplicate key %.80q", key) }

func syntaxErrorAt(text string, offset int, cause string) error {
	before := text[:offset]
	lineStart := strings.LastIndexByte(before, '\n') + 1
	return syntaxError(strings.Count(before, "\n")+1, utf8.RuneCountInString(before[lineStart:])+1, cause)
}

func syntaxError(line, column int, cause string) error {
	err := fault.New(fault.MalformedBody, "", "%s at line %d, column %d", cause, line, column)
	err.Faults[0].Line, err.Faults[0].Column = line, column
	return err
}
