package handlers

import (
	"compress/gzip"
	"errors"
	"io"
	"math/bits"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/patchbay-dev/patchbay/internal/daemon/inflight"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// readText reads the body, inflated if need be, within its limit.
func (x *exchange) readText() (string, error) {
	gzipped, err := x.isGzipped()
	if err != nil {
		return "", err
	}
	if err := x.handler.service.Limits().CheckBody(x.request.ContentLength); err != nil {
		return "", err
	}
	x.reservation.BeginPeerWait(sendingClient{x})
	var text string
	if gzipped {
		text, err = x.inflate()
	} else {
		text, err = x.readAll(rawBody{x}, int(x.request.ContentLength))
	}
	if dropped := x.reservation.EndPeerWait(); dropped != nil {
		x.bodyAbandoned = true
		return "", dropped
	}
	return text, err
}

func (x *exchange) isGzipped() (bool, error) {
	encoding := strings.Join(x.request.Header.Values("Content-Encoding"), ", ")
	switch strings.ToLower(encoding) {
	case "", "identity":
		return false, nil
	case "gzip", "x-gzip":
		return true, nil
	default:
		x.Header().Set("Accept-Encoding", "gzip")
		return false, fault.New(fault.UnsupportedMediaType, "",
			"the content encoding %.40q is not supported; send the body as it is, or as gzip", encoding)
	}
}

func (x *exchange) inflate() (text string, err error) {
	inflated, err := gzip.NewReader(rawBody{x})
	if err == nil {
		text, err = x.readAll(inflated, 0)
	}
	if _, isOurs := errors.AsType[*fault.Error](err); err != nil && !isOurs {
		return "", fault.New(fault.MalformedBody, "", "Content-Encoding says gzip, but the body is not gzip, or is damaged or cut short")
	}
	return text, err
}

// readAll takes memory, and holds room for it, only as the bytes arrive. The client may never send the declared length.
func (x *exchange) readAll(body io.Reader, declared int) (string, error) {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	chunk := (*buffer)[:min(cap(*buffer), inflight.ProgressBytes)]
	var text strings.Builder
	for {
		n, readErr := body.Read(chunk)
		if readErr != nil && !errors.Is(readErr, io.EOF) {
			return "", readErr
		}
		if err := x.makeRoom(&text, text.Len()+n, declared); err != nil {
			return "", err
		}
		text.Write(chunk[:n])
		if readErr != nil {
			return text.String(), nil
		}
	}
}

func (x *exchange) makeRoom(text *strings.Builder, needed, declared int) error {
	limits := x.handler.service.Limits()
	if err := limits.CheckBody(int64(needed)); err != nil || needed <= text.Cap() {
		return err
	}
	capacity := min(capacityFor(needed, declared), int(limits.BodyBytes))
	if capacity > inflight.SmallBytes {
		// Time spent waiting for room must not count against the client.
		if err := x.reservation.EndPeerWait(); err != nil {
			return err
		}
		if err := x.holdBytes(capacity); err != nil {
			return err
		}
		x.reservation.BeginPeerWait(sendingClient{x})
	}
	arrived := text.String()
	text.Reset()
	text.Grow(capacity)
	text.WriteString(arrived)
	return nil
}

// capacityFor grows toward a declared length in a few large steps, so that little is copied and the last step fits exactly.
func capacityFor(needed, declared int) int {
	const step = 8
	if declared < needed {
		return 1 << bits.Len(uint(needed-1))
	}
	capacity := declared
	for capacity > inflight.SmallBytes && capacity/step >= needed {
		capacity /= step
	}
	return capacity
}

// rawBody reads the body as it comes off the connection. Its errors are faults, but for io.EOF.
type rawBody struct{ *exchange }

func (b rawBody) Read(chunk []byte) (int, error) {
	before := b.outcome.RequestBytes
	n, err := b.request.Body.Read(chunk)
	b.outcome.RequestBytes += n
	b.bodyRead = errors.Is(err, io.EOF)
	if tooLarge := b.handler.service.Limits().CheckBody(int64(b.outcome.RequestBytes)); tooLarge != nil {
		return 0, tooLarge
	}
	if b.outcome.RequestBytes/inflight.ProgressBytes > before/inflight.ProgressBytes {
		b.reservation.BeginPeerWait(sendingClient(b))
	}
	switch {
	case err == nil, b.bodyRead:
		return n, err
	case errors.Is(err, os.ErrDeadlineExceeded):
		b.bodyAbandoned = true
		refusal := fault.New(fault.RequestTimeout, "", "the body did not arrive in time (--read-timeout)")
		refusal.Limit = "read-timeout"
		return n, refusal
	default:
		return n, fault.New(fault.MalformedBody, "", "the body ended before it was complete")
	}
}

// discardBody takes what is left of a refused request off the connection, after the reply has gone.
// Many clients send the whole body before they read, and would see a broken pipe in place of the reply.
func (x *exchange) discardBody() {
	const longestWait = 5 * time.Second
	const mostBodies = 8 // times the limit on a body
	awaitsContinue := x.request.Header.Get("Expect") != "" && x.outcome.RequestBytes == 0
	if x.bodyRead || x.bodyAbandoned || awaitsContinue {
		return
	}
	x.release()
	connection := http.NewResponseController(x)
	if connection.Flush() == nil && connection.SetReadDeadline(time.Now().Add(longestWait)) == nil {
		_, _ = io.CopyN(io.Discard, x.request.Body, mostBodies*int64(x.handler.service.Limits().BodyBytes))
	}
}
