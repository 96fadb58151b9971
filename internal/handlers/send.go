package handlers

import (
	"slices"
	"strconv"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/daemon/inflight"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// A larger buffer is not pooled, so that one huge reply is not held on to.
const largestPooledBuffer = 4 << 20

var buffers = sync.Pool{New: func() any { return new(make([]byte, 0, 32<<10)) }}

// lightReplyBytes is the most that a request may encode without waiting for its turn. Writing YAML opens
// every container, which takes many times the size of the text.
var lightReplyBytes = map[document.Format]int{document.JSON: limit.HeavyBytes, document.YAML: limit.HeavyBytes / 16}

// response is a reply, and how it is to be sent.
type response struct {
	wire.Reply
	status      int
	contentType string
	format      document.Format
}

// Up to this size a reply grows as it is written. For a larger one that would leave too much garbage.
const largestGrownReply = 32 << 20

// sendEncoded builds the whole reply before it sends any, so that a failure is never a half-written 200.
// The size of a reply is not known beforehand, so one that proves heavy is built again when its turn comes.
func (x *exchange) sendEncoded(r response, maxBytes int) error {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	body, err := x.encode(r, *buffer, min(lightReplyBytes[r.format], maxBytes))
	if body == nil && err == nil {
		body, err = x.encodeHeavy(r, *buffer, maxBytes)
	}
	if err != nil {
		return err
	}
	if cap(body) <= largestPooledBuffer {
		*buffer = body
	}
	return x.sendIfRoom(r.status, r.contentType, body)
}

func (x *exchange) encodeHeavy(r response, buffer []byte, maxBytes int) ([]byte, error) {
	grown := min(largestGrownReply, maxBytes)
	if err := x.beginHeavyWork(2 * grown); err != nil {
		return nil, err
	}
	body, err := x.encode(r, buffer, grown)
	if body == nil && err == nil && grown < maxBytes {
		if err := x.beginHeavyWork(maxBytes); err != nil {
			return nil, err
		}
		body, err = x.encode(r, make([]byte, 0, maxBytes), maxBytes)
	}
	if body == nil && err == nil {
		return nil, x.handler.service.Limits().ReplyTooLarge()
	}
	return body, err
}

// encode returns nil if the reply is larger than about maxBytes.
func (x *exchange) encode(r response, buffer []byte, maxBytes int) ([]byte, error) {
	w := document.NewWriter(buffer, maxBytes)
	r.Write(w)
	switch {
	case w.Overflowed():
		return nil, nil
	case r.format != document.YAML:
		return append(w.Bytes(), '\n'), nil
	}
	reply := document.FromWriter(w)
	if maxBytes > lightReplyBytes[r.format] {
		if err := x.beginHeavyWork(inflight.OpenedBytes(reply)); err != nil {
			return nil, err
		}
	}
	if text, fits := yaml.AppendPortable(w.Bytes()[:0], reply, maxBytes); fits {
		return text, nil
	}
	return nil, nil
}

// sendIfRoom counts a reply as bytes in flight while the client reads it. The service keeps no state,
// so it does no harm to refuse a request whose work is already done.
func (x *exchange) sendIfRoom(status int, contentType string, body []byte) error {
	if err := x.holdBytes(len(body)); err != nil {
		return err
	}
	x.send(status, contentType, body)
	return nil
}

// send replies with a whole body. A client that has left cannot be told, so errors are dropped.
func (x *exchange) send(status int, contentType string, body []byte) {
	header := x.Header()
	header["Content-Type"] = []string{contentType}
	header["Content-Length"] = []string{strconv.Itoa(len(body))}
	x.WriteHeader(status)
	if x.reservation == nil {
		_, _ = x.Write(body)
		return
	}
	x.reservation.EndHeavyWork()
	for piece := range slices.Chunk(body, inflight.ProgressBytes) {
		x.reservation.BeginPeerWait(readingClient{x})
		if x.writeAtOnce(piece) != nil {
			break
		}
	}
	if dropped := x.reservation.EndPeerWait(); dropped != nil {
		x.noteFailure(fault.From(dropped))
	}
}
