package handlers

import (
	"slices"
	"strconv"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/daemon/inflight"
	"github.com/patchbay-dev/patchbay/internal/document"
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

// sendEncoded builds the whole reply before it sends any, so that a failure is never a half-written 200.
// The size of a reply is not known beforehand, so one that proves heavy is built again when its turn comes.
func (x *exchange) sendEncoded(r response, maxBytes int) error {
	light := lightReplyBytes[r.format]
	fits, err := x.sendIfItFits(r, min(light, maxBytes))
	if !fits && light < maxBytes {
		if err := x.beginHeavyWork(); err != nil {
			return err
		}
		fits, err = x.sendIfItFits(r, maxBytes)
	}
	if !fits {
		return x.handler.service.Limits().ReplyTooLarge()
	}
	return err
}

func (x *exchange) sendIfItFits(r response, maxBytes int) (fits bool, err error) {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	body, fits := r.Encode(*buffer, r.format, maxBytes)
	if !fits {
		return false, nil
	}
	if cap(body) <= largestPooledBuffer {
		*buffer = body
	}
	return true, x.sendIfRoom(r.status, r.contentType, body)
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
