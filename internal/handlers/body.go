package handlers

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"strings"
	"time"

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
		body, err = wire.ReadBody(x.handler.service.Limits(), text, media.format, x.holdYAML)
		err = media.suspectCurl(text, err)
	} else {
		body, err = x.readForm(text, media.boundary)
	}
	if err != nil {
		return body, err
	}
	return body, x.holdDocument(body)
}

func (x *exchange) readForm(text, boundary string) (document.Value, error) {
	if err := x.holdYAML(yaml.EstimateValues(text)); err != nil {
		return document.Value{}, err
	}
	files, err := splitParts(text, boundary)
	if err != nil {
		return document.Value{}, err
	}
	return wire.ReadParts(x.handler.service.Limits(), files)
}

// readText reads the body within its limit, and holds room at the gate for it.
func (x *exchange) readText() (string, error) {
	limits, declared := x.handler.service.Limits(), max(x.request.ContentLength, 0)
	if err := limits.CheckBody(declared); err != nil {
		return "", err
	}
	if err := x.holdBytes(int(declared)); err != nil {
		return "", err
	}
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	var text strings.Builder
	text.Grow(int(declared))
	for chunk := (*buffer)[:cap(*buffer)]; !x.bodyRead; {
		n, err := x.request.Body.Read(chunk)
		x.outcome.RequestBytes += n
		if x.bodyRead = errors.Is(err, io.EOF); err != nil && !x.bodyRead {
			return "", unreadable(err)
		}
		if err := limits.CheckBody(int64(x.outcome.RequestBytes)); err != nil {
			return "", err
		}
		if err := x.holdBytes(x.outcome.RequestBytes); err != nil {
			return "", err
		}
		text.Write(chunk[:n])
	}
	return text.String(), nil
}

func unreadable(err error) error {
	if errors.Is(err, os.ErrDeadlineExceeded) {
		refusal := fault.New(fault.RequestTimeout, "", "the body did not arrive in time (--read-timeout)")
		refusal.Limit = "read-timeout"
		return refusal
	}
	return fault.New(fault.MalformedBody, "", "the body ended before it was complete")
}

func splitParts(text, boundary string) ([]wire.Part, error) {
	var files []wire.Part
	for reader := multipart.NewReader(strings.NewReader(text), boundary); ; {
		part, err := reader.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a form that was cut short
			return files, nil
		}
		var content strings.Builder
		if err == nil {
			_, err = io.Copy(&content, part)
		}
		if err != nil || part.FormName() == "" {
			return nil, fault.New(fault.MalformedBody, "",
				"part %d of the multipart body has no name, is cut short, or does not use the declared boundary", len(files)+1)
		}
		file := wire.Part{Field: part.FormName(), Text: content.String()}
		if strings.HasSuffix(part.FileName(), ".json") {
			file.Format = document.JSON
		}
		files = append(files, file)
	}
}

// discardBody takes what is left of a refused request off the connection, after the reply has gone.
// Many clients send the whole body before they read, and would see a broken pipe in place of the reply.
func (x *exchange) discardBody() {
	const patience, bodiesWorth = 5 * time.Second, 8
	if x.bodyRead || x.outcome.Code == fault.RequestTimeout || x.request.Header.Get("Expect") != "" && x.outcome.RequestBytes == 0 {
		return
	}
	x.leaveGate()
	connection := http.NewResponseController(x)
	if connection.Flush() == nil && connection.SetReadDeadline(time.Now().Add(patience)) == nil {
		_, _ = io.CopyN(io.Discard, x.request.Body, bodiesWorth*int64(x.handler.service.Limits().BodyBytes))
	}
}
