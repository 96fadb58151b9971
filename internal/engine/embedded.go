package engine

import (
	"cmp"
	"encoding/base64"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// embedded is a string whose document is open for editing.
type embedded struct {
	file     *edit.File
	original string
	base64   bool
}

func (w *Within) open(budget *limit.Budget, field document.Value) (*embedded, error) {
	if field.Kind() != document.String {
		return nil, fault.Failed("the field is %s, not a string", field.Kind())
	}
	if err := budget.ChargeRepeated(limit.EmbeddedByte, len(field.Str())+w.steps.Size()); err != nil {
		return nil, err
	}
	text := field.Str()
	if w.base64 {
		decoded, err := base64.StdEncoding.DecodeString(text)
		if err != nil {
			return nil, fault.Failed("the string is not base64")
		}
		text = string(decoded)
	}

	file, err := w.parse(budget, text)
	if err == nil && len(file.Documents) == 0 {
		file, err = w.parse(budget, withEmptyObject(text))
	}
	if err != nil {
		return nil, err
	}
	opened := &embedded{file: file, original: field.Str(), base64: w.base64}
	return opened, opened.check()
}

func (w *Within) parse(budget *limit.Budget, text string) (*edit.File, error) {
	admit := func(values int) error {
		return cmp.Or(budget.ChargeRepeated(limit.EmbeddedValue, values), budget.Reserve(values*limit.BytesPerSpan))
	}
	file, err := edit.Open(yaml.Reader{Limits: budget.Limits, Admit: admit, KeepsRepeats: true}, text, document.Unknown, w.steps)
	if err == nil || fault.EndsRequest(err) {
		return file, err
	}
	// The line and column are the string's and not the request's, and even a key in the string is part of a value.
	syntax := fault.From(err).Faults[0]
	return nil, fault.Failed("the string is neither JSON nor YAML, at its line %d", syntax.Line).WithDetail(syntax.Text(true))
}

// withEmptyObject gives a text that holds no document one. Readers of JSON and of YAML can both read what it becomes.
func withEmptyObject(text string) string {
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text + "{}\n"
}

func (d *embedded) check() error {
	if count := len(d.file.Documents); count > 1 {
		return fault.Failed("the string holds %d YAML documents, and a step can have only one for its target", count)
	}
	// Almost any text is a YAML string, and a step that took it for one would replace it whole.
	if !d.value().IsContainer() {
		hint := ""
		if !d.base64 {
			hint = "; a Secret's data needs encoding: base64"
		}
		return fault.Failed("the string holds no JSON or YAML object or array%s", hint)
	}
	return nil
}

// checkRepeats refuses a repeated key that a step has used, or any if the document is to be checked.
func (d *embedded) checkRepeats(isChecked bool) error {
	err := d.file.Source.CheckLookups()
	if err == nil && isChecked {
		err = d.file.Source.CheckNoRepeats("it cannot be checked")
	}
	if err == nil {
		return nil
	}
	repeat := fault.From(err).Faults[0]
	return fault.Failed("the string has a duplicate key that matters, at its line %d", repeat.Line).WithDetail(repeat.Text(true))
}

func (d *embedded) value() document.Value { return d.file.Documents[0].Value }

// valueIfReadable is for the other copy of a string in a render, which may be missing or hold anything.
func (w *Within) valueIfReadable(budget *limit.Budget, field document.Value) document.Value {
	opened, err := w.open(budget, field)
	if err != nil {
		return document.Value{}
	}
	return opened.value()
}

// rewrite returns the string with a new value in it. Its aliases keep their values.
func (d *embedded) rewrite(budget *limit.Budget, value document.Value) (string, []edit.Anchor, error) {
	if err := budget.ChargeRepeated(limit.EmbeddedByte, value.Size()); err != nil {
		return "", nil, err
	}
	result, err := d.file.Apply(budget, []edit.Change{{Value: value}}, edit.KeepAliases)
	switch {
	case err != nil:
		return "", nil, err
	case len(result.Splices) == 0:
		return d.original, nil, nil
	case d.base64:
		return base64.StdEncoding.EncodeToString([]byte(result.Saved())), result.ChangedAnchors, nil
	default:
		return result.Saved(), result.ChangedAnchors, nil
	}
}
