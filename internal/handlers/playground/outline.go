package playground

import (
	"context"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/stream"
	"github.com/patchbay-dev/patchbay/internal/yamledit"
)

// Outline takes {text}, and answers [{value, place}]: each document in the text, and where its fields stand.
// With {list: true} they are the items that the API would take from a list field.
// A text that does not parse has no documents; it is for the API to say why.
func Outline(ctx context.Context, s *service.Service, request document.Value, _ wire.Query) (wire.Reply, error) {
	a := aids{limits: s.Limits()}
	text, err := a.text(ctx, request, "text")
	if err != nil {
		return wire.Reply{}, err
	}
	values, _, _ := a.reader().All(text, document.Unknown)
	places := a.places(text)
	values = values[:min(len(values), len(places))]
	if request.Get("list").IsTrue() {
		values, places = flatten(values, places)
	}
	return wire.Reply{Write: func(w *document.Writer) {
		w.Open('[')
		for i, value := range values {
			places[i].write(w.Open('{').Key("value").Value(value).Key("place"))
			w.Close('}')
		}
		w.Close(']')
	}}, nil
}

// flatten is stream.Flatten, with a place for each item. One that an alias hides takes the place of its list.
func flatten(documents []document.Value, places []place) (items []document.Value, itemPlaces []place) {
	for i := range documents {
		list := places[i]
		if at := slices.IndexFunc(list.members, func(p place) bool { return p.name == "items" }); at >= 0 {
			list = list.members[at]
		}
		for j, item := range stream.Values(stream.Flatten(documents[i : i+1])) {
			at := places[i]
			if j < len(list.items) && !document.Identical(item, documents[i]) {
				at = list.items[j]
			}
			items, itemPlaces = append(items, item), append(itemPlaces, at)
		}
	}
	return items, itemPlaces
}

// place is the lines that a value takes, with its key. Lines and columns count from 1.
type place struct {
	name                string // the key, in an object
	first, last, column int
	members, items      []place
}

func (a aids) places(text string) []place {
	nodes, _ := a.reader().YAMLNodes(text) // with none, the page marks nothing
	lines, places := textLines(strings.Split(text, "\n")), make([]place, len(nodes))
	for i, node := range nodes {
		places[i] = lines.place(node.Content[0], node.Content[0], false)
	}
	return places
}

type textLines []string

// place outlines a value, which start introduces. An alias is not followed, so an outline is no larger than its text.
func (l textLines) place(start, value *yaml.Node, inFlow bool) place {
	p := place{first: start.Line, last: value.Line, column: start.Column}
	inFlow = inFlow || value.Style&yaml.FlowStyle != 0
	for i, node := range value.Content {
		var child place
		switch {
		case value.Kind == yaml.SequenceNode:
			child = l.place(node, node, inFlow)
			p.items = append(p.items, child)
		case i%2 == 1:
			child = l.place(value.Content[i-1], node, inFlow)
			child.name = yamledit.KeyName(value.Content[i-1])
			p.members = append(p.members, child)
		}
		p.last = max(p.last, child.last)
	}
	if value.Kind == yaml.ScalarNode && !inFlow && value.Line <= len(l) {
		p.last = l.endOfScalar(value.Line, ownIndent(start, value))
	}
	return p
}

// ownIndent is the indentation that the further lines of a scalar must pass: its key's, or its dash's.
func ownIndent(start, value *yaml.Node) int {
	if start != value {
		return start.Column - 1
	}
	return max(value.Column-len("- ")-1, 0)
}

func (l textLines) endOfScalar(line, indent int) int {
	for next := line; next < len(l); next++ {
		if strings.TrimSpace(l[next]) == "" {
			continue
		}
		if indentOf(l[next]) <= indent {
			break
		}
		line = next + 1
	}
	return line
}

func (p place) write(w *document.Writer) {
	w.Open('{').OptionalString("name", p.name).Key("first").Int(p.first).Key("last").Int(p.last).Key("column").Int(p.column)
	writePlaces(w, "members", p.members)
	writePlaces(w, "items", p.items)
	w.Close('}')
}

func writePlaces(w *document.Writer, name string, places []place) {
	if len(places) == 0 {
		return
	}
	w.Key(name).Open('[')
	for _, p := range places {
		p.write(w)
	}
	w.Close(']')
}
