// Package yaml reads and writes YAML as kubectl means it, and reads JSON as the subset that it is.
//
// The reader makes one pass over a text. It gives values, whose strings are parts of the text wherever they
// can be, and on request a Node for each value that says which bytes spell it.
package yaml

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Reader turns text into values, within limits.
type Reader struct {
	Limits *limit.Limits
	// Envelope is how many levels of the text merely wrap documents, and so do not count as their nesting.
	Envelope int
	// Admit, if set, may refuse to have a YAML text of about so many values parsed.
	Admit func(values int) error
	// AsKubectl copies kubectl where it is careless or fussy: a repeated key or a later merge key replaces the
	// earlier value, and a tab is refused even on a line that holds nothing else.
	AsKubectl bool
	// JSONStreams takes JSON objects that follow one another, as jq prints them, for a stream.
	JSONStreams bool
	// JSONComments allows comments and trailing commas in JSON.
	JSONComments bool
	// OnDemand has ParseAs split a JSON container only when it is looked into. Goroutines cannot share such a File.
	OnDemand bool
	// KeepsRepeats gives a repeated key its last value. The caller must then ask the Source whether that did harm.
	KeepsRepeats bool
	// Plain, if set, stands in for PlainScalar.
	Plain func(text string) document.Value
	// KeyName, if set, names each unquoted key that kubectl reads as another text, as it reads `on` as "true".
	KeyName func(spelling, kubectlName string) string
}

// All reads the documents of a file or body as people save it, and says which format they were in.
// Empty YAML documents are left out.
func (r Reader) All(saved string, format document.Format) ([]document.Value, document.Format, error) {
	text, err := document.DecodeText(saved)
	if err != nil {
		return nil, format, err
	}
	if strings.TrimSpace(text) == "" {
		return nil, format, nil
	}
	if v := r.json().JSONOrAbsent(text); v.Exists() {
		return []document.Value{v}, document.JSON, nil
	}
	if file, err := r.parseJSON(text, format); file != nil || err != nil {
		return file.Values(), document.JSON, err
	}
	documents, err := r.Values(text)
	return documents, document.YAML, r.blameJSON(text, format, err)
}

// One is All for a text that must hold exactly one document.
func (r Reader) One(saved string, format document.Format) (document.Value, document.Format, error) {
	documents, format, err := r.All(saved, format)
	if err != nil {
		return document.Value{}, format, err
	}
	if len(documents) == 1 {
		return documents[0], format, nil
	}
	text, _ := document.DecodeText(saved) // All has decoded it once
	file, err := Reader{Limits: r.Limits, Envelope: r.Envelope, JSONComments: r.JSONComments}.ParseAs(text, format)
	if err != nil {
		return document.Value{}, format, err
	}
	return document.Value{}, format, file.CheckOneDocument()
}

// Embedded reads a document that is part of the program, for goroutines to share. It panics at a fault.
func Embedded(text string) document.Value {
	v, _, err := Reader{Limits: new(limit.Defaults())}.One(text, document.YAML)
	if err != nil {
		panic(err)
	}
	return v.Freeze()
}

// Values reads a stream of YAML documents from decoded text. Empty documents are left out.
func (r Reader) Values(text string) ([]document.Value, error) {
	p := r.newParser(text, document.YAML)
	var values []document.Value
	err := p.stream(func(root Node) { values = append(values, root.Value) })
	if err != nil {
		return nil, err
	}
	return values, nil
}

// Parse reads decoded YAML or JSON text, and notes where each value stands in it.
func (r Reader) Parse(text string) (*File, error) { return r.ParseAs(text, document.Unknown) }

// ParseAs is Parse for a text whose format may be known, which decides how a syntax error is explained.
func (r Reader) ParseAs(text string, format document.Format) (*File, error) {
	content := strings.TrimPrefix(text, document.ByteOrderMark)
	if strings.TrimSpace(content) == "" {
		return &File{Text: text, Masked: text, Format: format}, nil
	}
	if format == document.YAML && IsEmptyObject(text) {
		return r.parseYAML(text)
	}
	if file, err := r.parseJSON(text, format); file != nil || err != nil {
		return file, err
	}
	file, err := r.parseYAML(text)
	return file, r.blameJSON(content, format, err)
}

// IsEmptyObject reports whether a text is just {}, which does not tell JSON from YAML.
func IsEmptyObject(text string) bool {
	return strings.TrimSpace(strings.TrimPrefix(text, document.ByteOrderMark)) == "{}"
}

func (r Reader) json() document.Reader {
	return document.Reader{Limits: r.Limits, Envelope: r.Envelope}
}

func (r Reader) admit(values int) error {
	if err := r.Limits.CheckItems(values); err != nil || r.Admit == nil {
		return err
	}
	return r.Admit(values)
}

// EstimateValues is an upper bound, give or take, on the items and keys in a text. Each takes far more memory
// than its text, so they are counted before they are read.
func EstimateValues(text string) int {
	count := max(strings.Count(text, "\n"), strings.Count(text, "\r"))
	for _, mark := range []string{",", "[", "{", "- ", "? "} {
		count += strings.Count(text, mark)
	}
	return count
}

// EstimateNodes is EstimateValues for the memory of a text's nodes, in which the item of [a: 1] counts twice.
func EstimateNodes(text string) int {
	return EstimateValues(text) + max(strings.Count(text, ": ")-strings.Count(text, "\n"), 0)
}
