package handlers

import (
	"io"
	"mime/multipart"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/daemon/inflight"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
)

// readDocument reads a request that is one document, or a multipart form of several.
func (x *exchange) readDocument() (document.Value, error) {
	media, err := readMediaType(x.request.Header)
	if err != nil {
		return document.Value{}, err
	}
	text, err := x.readText()
	if err != nil {
		return document.Value{}, err
	}
	var body document.Value
	if media.boundary == "" {
		holdYAML := func(values int) error { return x.holdYAML(text, values) }
		body, err = wire.ReadBody(x.handler.service.Limits(), text, media.format, holdYAML)
		err = media.suspectCurl(text, err)
	} else {
		body, err = x.readForm(text, media.boundary)
	}
	if err != nil {
		return body, err
	}
	if err := x.handler.service.Limits().CheckMemory(inflight.OpenedBytes(body)); err != nil {
		return body, err
	}
	return body, x.holdBytes(inflight.DocumentBytes(body))
}

func (x *exchange) readForm(text, boundary string) (document.Value, error) {
	if err := x.holdYAML(text, yaml.EstimateValues(text)); err != nil {
		return document.Value{}, err
	}
	parts, err := splitParts(text, boundary)
	if err != nil {
		return document.Value{}, err
	}
	return wire.ReadParts(x.handler.service.Limits(), parts)
}

// splitParts leaves out empty parts, which a browser's form sends for the fields that were not filled in.
// An empty file that was given as a check stays, to be refused.
func splitParts(text, boundary string) ([]wire.Part, error) {
	var parts []wire.Part
	reader := multipart.NewReader(strings.NewReader(text), boundary)
	for position := 1; ; position++ {
		raw, err := reader.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a form that was cut short
			return parts, nil
		}
		var content strings.Builder
		if err == nil {
			_, err = io.Copy(&content, raw)
		}
		if err != nil || raw.FormName() == "" {
			return nil, fault.New(fault.MalformedBody, "",
				"part %d of the multipart body has no name, is cut short, or does not use the declared boundary", position)
		}
		part := wire.Part{Field: raw.FormName(), Text: content.String()}
		if part.Text == "" && (raw.FileName() == "" || !part.IsCheck()) {
			continue
		}
		if strings.HasSuffix(raw.FileName(), ".json") {
			part.Format = document.JSON
		}
		parts = append(parts, part)
	}
}
