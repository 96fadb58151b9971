package krm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/engine/search"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// The list and its array of items are two levels around each resource.
const envelopeDepth = 2

// Request is what a function is given. It is text, since the reply keeps its comments.
type Request struct {
	// Text is a ResourceList as it was saved. With Settings or a Config it may be a plain stream of manifests.
	Text   string
	Format document.Format
	// Settings are those of a search-replace. They take precedence over the function config's.
	Settings []document.Member
	// Config, if set, is the text of a function config, which stands in for the list's.
	Config string
}

// input is a request that has been read.
type input struct {
	list   document.Value // Absent for a plain stream
	file   *edit.File     // nil for a list in JSON, which is written afresh
	config search.Node
	items  []*item
	reader yaml.Reader
	steps  document.Value // as for edit.Open
}

func read(limits *limit.Limits, host Host, request Request) (*input, error) {
	in := &input{reader: yaml.Reader{Limits: limits, Envelope: envelopeDepth}}
	if err := in.readConfig(request.Config); err != nil {
		return nil, err
	}
	if err := in.readText(request); err != nil {
		return nil, err
	}
	if !in.list.Exists() {
		return in, in.takeStream()
	}
	if err := host.CheckConfig("ResourceList", in.list); err != nil {
		return nil, err
	}
	in.takeList()
	return in, nil
}

func (in *input) readConfig(saved string) error {
	if saved == "" {
		return nil
	}
	text, err := document.DecodeText(saved)
	if err != nil {
		return fault.Under(ConfigPointer, err)
	}
	file, err := in.reader.Parse(text)
	if err == nil {
		err = file.CheckOneDocument()
	}
	if err != nil {
		return fault.Under(ConfigPointer, err)
	}
	in.config = search.Node{Value: file.Documents[0].Value, Written: &file.Documents[0]}
	return nil
}

func (in *input) readText(request Request) error {
	text, err := document.DecodeText(request.Text)
	if err != nil {
		return err
	}
	mustBeList := len(request.Settings) == 0 && request.Config == "" || strings.TrimSpace(text) == ""
	json := document.Reader{Limits: in.reader.Limits, Envelope: envelopeDepth}
	if v := json.JSONOrAbsent(text); v.Exists() && (mustBeList || isResourceList(v)) {
		in.list = v
		in.config.Value = in.config.Value.Or(v.Get("functionConfig"))
		return nil
	}
	if err := in.open(request); err != nil {
		return err
	}
	documents := in.file.Values()
	if !mustBeList && (len(documents) != 1 || !isResourceList(documents[0])) {
		return nil
	}
	if err := in.file.CheckOneDocument(); err != nil {
		return err
	}
	in.list = documents[0]
	if request.Config != "" {
		return nil
	}
	in.config = search.Node{Value: in.list.Get("functionConfig"), Written: in.file.Documents[0].Child(document.Key("functionConfig"))}
	return cmp.Or(yaml.CheckWhole(in.config.Value), in.checkEnvelope(), in.rereadConfig(request))
}

// checkEnvelope refuses a list that repeats one of its own keys.
func (in *input) checkEnvelope() error {
	if in.list.Origin().Watches == nil {
		return nil
	}
	return yaml.RepeatError(in.list, "the list has two values for a field")
}

func (in *input) open(request Request) (err error) {
	in.steps = document.NewArray(in.config.Value.Or(document.NewNull()), document.NewObject(slices.Clone(request.Settings)...))
	in.reader.KeepsRepeats = true
	in.file, err = edit.Open(in.reader, request.Text, request.Format, in.steps)
	return err
}

// rereadConfig gives the list's config the meaning that a spec has everywhere else, in which a bare key `on` is
// "true". The keys of the items are then named to suit it.
func (in *input) rereadConfig(request Request) error {
	if !in.file.HasRespeltKeys {
		return nil
	}
	if list, _, err := in.reader.One(request.Text, request.Format); err == nil {
		in.config.Value = list.Get("functionConfig")
	}
	if err := in.open(request); err != nil {
		return err
	}
	in.list = in.file.Documents[0].Value
	return nil
}

// isResourceList is true of a faulty list too, so that it is refused and not taken for a manifest.
func isResourceList(v document.Value) bool {
	apiVersion, kind := object.TypeOf(v)
	if kind == "ResourceList" || kind == "List" || v.Get("functionConfig").Exists() {
		return true
	}
	return v.Get("items").Exists() && (kind == "" || strings.HasPrefix(apiVersion, legacyPrefix))
}

func (in *input) takeList() {
	list := stream.Item{Value: in.list}
	if in.file != nil {
		list.Written = &in.file.Documents[0]
	}
	for _, found := range list.ListItems() {
		found.IsInList = false // a ResourceList is only the envelope
		in.addItem(found)
	}
}

// takeStream lets an array stand for its items, as a List does.
func (in *input) takeStream() error {
	var manifests []stream.Item
	for _, found := range stream.NewText(in.file, true).Items {
		if found.Value.Kind() == document.Array {
			manifests = append(manifests, found.Elements()...)
		} else {
			manifests = append(manifests, found)
		}
	}
	for _, found := range manifests {
		switch kind := found.Value.Kind(); kind {
		case document.Null:
		case document.Object:
			in.addItem(found)
		default:
			return document.SyntaxError(in.file.Text, found.Written.Outset(), "expected a manifest, but found "+kind.String())
		}
	}
	return nil
}

// settingText returns a value of the function config's data as it is written, so that 0755 is not 493.
func (in *input) settingText(key string) string {
	path := document.Keys("data", key)
	if written := in.config.Written.At(path); written != nil && written.Style.IsScalar() {
		return written.Text
	}
	if value := in.config.Value.At(path); value.IsSet() {
		return value.Text()
	}
	return ""
}
