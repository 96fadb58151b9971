package playground

import (
	"context"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// Outline takes {text}, and answers [{value, place}]: each document in the text, and where its fields stand.
// With {list: true} they are the items that the API would take from a list field.
// {print: true} adds each one's text, and {fields: true} the fields of a lone document, each as {name, text}.
// A text that does not parse has no documents; it is for the API to say why.
func Outline(ctx context.Context, s *service.Service, request document.Value, query wire.Query) (wire.Reply, error) {
	a := aids{limits: s.Limits(), permit: query.Permit}
	text, err := a.text(ctx, request, "text")
	if err != nil {
		return wire.Reply{}, err
	}
	values, places := a.outline(text)
	if request.Get("list").IsTrue() {
		values, places = flatten(values, places)
	}
	return wire.Reply{Write: func(w *document.Writer) {
		w.Open('[')
		for i, value := range values {
			places[i].write(w.Open('{').Key("value").Value(value).Key("place"))
			if request.Get("print").IsTrue() {
				w.Key("text").String(textOf(value))
			}
			if request.Get("fields").IsTrue() && len(values) == 1 && value.Len() <= mostFields {
				writeFields(w.Key("fields"), a.fieldsOf(text, value))
			}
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
	lines               []int // of a string with line breaks: where each of its lines starts
}

func (a aids) outline(text string) (values []document.Value, places []place) {
	file, err := a.reader().Parse(text)
	if err != nil {
		return nil, nil // the page marks nothing
	}
	at := cursor{file: file, text: text, line: 1, column: 1}
	for i := range file.Documents {
		root := &file.Documents[i]
		values = append(values, root.Value)
		places = append(places, at.place(root, root.Outset()))
	}
	return values, places
}

// cursor moves forward through a text, so that the lines and columns of all its values cost one pass.
type cursor struct {
	file                 *yaml.File
	text                 string
	offset, line, column int
}

func (c *cursor) moveTo(offset int) {
	lines, column := document.Position(c.text[c.offset:], offset-c.offset)
	if lines == 1 {
		column += c.column - 1
	}
	c.offset = offset
	c.line += lines - 1
	c.column = column
}

// place outlines a value from start. An alias is not followed, so an outline is no larger than its text.
func (c *cursor) place(node *yaml.Node, start int) place {
	c.moveTo(start)
	p := place{name: node.Name, first: c.line, column: c.column}
	for i := range node.Children() {
		if child := &node.Children()[i]; node.Style.IsList() {
			p.items = append(p.items, c.place(child, child.Outset()))
		} else {
			p.members = append(p.members, c.place(child, child.Entry))
		}
	}
	if strings.Contains(node.Value.Str(), "\n") {
		c.moveTo(max(node.Start, c.offset))
		for _, below := range c.file.TextLines(node) {
			p.lines = append(p.lines, c.line+below)
		}
	}
	c.moveTo(node.End)
	p.last = c.line
	return p
}

func (p place) write(w *document.Writer) {
	w.Open('{').OptionalString("name", p.name).Key("first").Int(p.first).Key("last").Int(p.last).Key("column").Int(p.column)
	if p.lines != nil {
		w.Key("lines").Open('[')
		for _, line := range p.lines {
			w.Int(line)
		}
		w.Close(']')
	}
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
