package document

import (
	"fmt"
	"strings"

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

func duplicateKey(key string) string { return fmt.Sprintf("duplicate key %.80q", key) }

func syntaxError(line, column int, cause string) error {
	err := fault.New(fault.MalformedBody, "", "%s at line %d, column %d", cause, line, column)
	err.Faults[0].Line, err.Faults[0].Column = line, column
	return err
}
