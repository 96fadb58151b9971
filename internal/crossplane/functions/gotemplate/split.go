package gotemplate

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// readManifests reads the output as Kubernetes' YAML-or-JSON decoder does.
func (r *rendering) readManifests() error {
	text := r.output.Text
	start, err := r.readJSONStream()
	if err != nil {
		return err
	}
	offset := start
	for line := range strings.Lines(text[start:]) {
		if rest, isSeparator := strings.CutPrefix(line, "---"); isSeparator {
			rest = strings.TrimSpace(rest)
			if rest != "" && rest[0] != '#' {
				return r.failAt(offset, "only a comment may follow --- on its line; has a {{- or -}} taken the line break?")
			}
			if offset > start { // otherwise the decoder leaves the line to the YAML parser
				if err := r.readYAML(start, offset); err != nil {
					return err
				}
				start = offset + len(line)
			}
		}
		offset += len(line)
	}
	return r.readYAML(start, len(text))
}

// readJSONStream reads the JSON values that the output starts with, if any, and returns where YAML takes over.
// It can do so only in the place of the first or the second value.
func (r *rendering) readJSONStream() (int, error) {
	const lookAhead = 1024
	text := r.output.Text
	if !strings.HasPrefix(strings.TrimLeftFunc(text[:min(len(text), lookAhead)], unicode.IsSpace), "{") {
		return 0, nil
	}
	decoder := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true))
	end := 0
	for count := 0; ; count++ {
		raw, err := decoder.ReadValue()
		if err != nil {
			rest := strings.TrimLeft(text[end:], " \t\r\n")
			if count > 1 && rest != "" {
				return 0, r.failAt(len(text)-len(rest), "the output starts as a stream of JSON objects, and goes on as something else")
			}
			return end + blankLineLength(text[end:]), nil
		}
		end = int(decoder.InputOffset())
		m := &manifest{rendering: r, start: end - len(raw), text: text[end-len(raw) : end]}
		value, err := document.Reader{Limits: r.budget.Limits}.LenientJSON(m.text)
		if err != nil {
			return 0, m.syntaxError(err)
		}
		if err := r.add(m, value); err != nil {
			return 0, err
		}
	}
}

// blankLineLength counts the white space that a text starts with, as far as the end of its first line.
func blankLineLength(text string) int {
	blank := len(text) - len(strings.TrimLeftFunc(text, unicode.IsSpace))
	if end := strings.IndexByte(text[:blank], '\n'); end >= 0 {
		return end + 1
	}
	return blank
}

func (r *rendering) reader() yaml.Reader {
	admit := func(values int) error {
		return cmp.Or(r.budget.Reserve(values*limit.BytesPerYAMLValue), r.budget.Work(values*limit.BytesPerYAMLValue))
	}
	return yaml.Reader{Limits: r.budget.Limits, AsKubectl: true, Admit: admit}
}

func (r *rendering) readYAML(start, end int) error {
	text := r.output.Text[start:end]
	if strings.Trim(text, " \n") == "" {
		return nil
	}
	if !strings.HasSuffix(text, "\n") {
		text += "\n" // as the decoder does, which shows in a block scalar at the very end
	}
	m := &manifest{rendering: r, start: start, text: text}
	values, err := r.reader().Values(text)
	if err != nil && m.cutTrailingText(err) {
		values, err = r.reader().Values(m.text)
	}
	if err != nil {
		return m.syntaxError(err)
	}
	if len(values) == 0 {
		return nil
	}
	return r.add(m, values[0])
}

func (r *rendering) add(m *manifest, value document.Value) error {
	if !value.IsSet() {
		return nil
	}
	if err := r.budget.Grow(value.Size(), value.Count()); err != nil {
		return err
	}
	m.object = asDoubles(value)
	m.markSecrets()
	r.manifests = append(r.manifests, m)
	return m.check()
}

func (r *rendering) failAt(offset int, format string, args ...any) *fault.Error {
	failed := pipeline.Fatal("", format, args...)
	failed.Faults[0].Line = r.output.Line(offset)
	return failed
}
