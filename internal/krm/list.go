package krm

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/yamledit"
)

// The list and its array of items are two levels around each resource.
const envelopeDepth = 2

// List is a ResourceList as it was read.
type List struct {
	Value    document.Value
	Format   document.Format
	doc      *yaml.Node // nil for JSON
	mayMerge bool       // it may have merge keys
}

// Read reads a list as people save it. The caller checks that its Value has the shape of one.
func Read(limits *limit.Limits, saved string, format document.Format) (*List, error) {
	reader := document.Reader{Limits: limits, Envelope: envelopeDepth}
	text, err := document.DecodeText(saved)
	if err != nil {
		return nil, err
	}
	if format == document.JSON || strings.HasPrefix(strings.TrimSpace(text), "{") {
		if value, format, err := reader.One(saved, format); err != nil || format == document.JSON {
			return &List{Value: value, Format: format}, err
		}
	}
	docs, err := yamledit.Parse(reader, saved)
	if err != nil {
		return nil, err
	}
	if len(docs) != 1 {
		_, _, err = reader.One(saved, document.YAML) // for its account of what is missing, or one too many
		return nil, err
	}
	value, err := reader.FromYAMLNode(docs[0])
	return &List{Value: value, Format: document.YAML, doc: docs[0], mayMerge: strings.Contains(text, "<<")}, err
}

// root is the list as it is written. Its Value is nil for JSON.
func (l *List) root() yamledit.Field {
	if l.doc == nil {
		return yamledit.Field{}
	}
	return yamledit.Field{Value: l.doc.Content[0]}
}

func (l *List) items(editor *yamledit.Editor) []*item {
	values := l.Value.Get("items")
	items := make([]*item, values.Len())
	for i, value := range values.Items() {
		items[i] = &item{index: i, value: value}
	}
	if l.doc == nil {
		return items
	}
	written := editor.Reach(l.root().Value, l.Value, document.Keys("items")).Value
	if written.Kind != yaml.SequenceNode { // it is null, or comes by an alias or a merge key
		editor.Replace(written, document.NewArray(values.Items()...))
	}
	for i, node := range written.Content {
		items[i].node = node
	}
	return items
}

// checkMerges refuses edits that left a merge key with no map behind its alias, which no reader would accept.
func (l *List) checkMerges(limits *limit.Limits) error {
	if !l.mayMerge {
		return nil
	}
	_, err := document.Reader{Limits: limits, Envelope: envelopeDepth}.FromYAMLNode(l.doc)
	if err != nil && fault.From(err).Code == fault.MalformedBody {
		return fault.About("the items would be broken", &fault.Error{Code: fault.StepFailed, Faults: fault.From(err).Faults})
	}
	return err
}

// settingText returns a value of the function config's data as it is written, so that 0755 is not 493.
func (l *List) settingText(key string) string {
	field := l.root()
	for _, step := range []string{"functionConfig", "data", key} {
		if field.Value != nil {
			field = field.Get(step)
		}
	}
	if field.Value != nil && field.Value.Kind == yaml.ScalarNode {
		return field.Value.Value
	}
	if value := l.Value.Dig("functionConfig", "data", key); value.IsSet() {
		return value.Text()
	}
	return ""
}

func (l *List) header() (apiVersion, kind string) {
	return cmp.Or(l.Value.Get("apiVersion").Str(), "config.kubernetes.io/v1"), cmp.Or(l.Value.Get("kind").Str(), "ResourceList")
}

func (l *List) writeJSON(limits *limit.Limits, items []*item, results []Result) ([]byte, bool) {
	w := document.NewWriter(nil, limits.ReplyBytes())
	apiVersion, kind := l.header()
	w.Open('{').Key("apiVersion").String(apiVersion).Key("kind").String(kind).Key("items").Open('[')
	for _, item := range items {
		w.Value(item.value)
	}
	if w.Close(']').OptionalValue("functionConfig", l.Value.Get("functionConfig")); len(results) > 0 {
		w.Key("results").Open('[')
		for i := 0; !w.Overflowed() && i < len(results); i++ {
			w.Value(results[i].value())
		}
		w.Close(']')
	}
	return append(w.Close('}').Bytes(), '\n'), !w.Overflowed()
}

func (l *List) writeYAML(limits *limit.Limits, results []Result) (out []byte, fits bool) {
	apiVersion, kind := l.header()
	missing := document.NewObject(document.TextField("apiVersion", apiVersion), document.TextField("kind", kind))
	if missing = missing.Without(slices.Collect(l.Value.Keys())...); missing.Len() > 0 {
		out, _ = document.AppendYAML(out, missing, limits.ReplyBytes())
	}
	l.root().Remove("results")
	if out, fits = yamledit.Append(out, l.doc, limits.ReplyBytes()); len(results) > 0 {
		out = append(out, "results:\n"...)
	}
	for i := 0; fits && i < len(results); i++ {
		out, fits = document.AppendYAML(out, document.NewArray(results[i].value()), limits.ReplyBytes())
	}
	return out, fits
}
