package handlers

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

const (
	problemContentType = "application/problem+json"
	// statusClientLeft is only ever logged, since there is nobody to send it to. The number is nginx's.
	statusClientLeft = 499
)

var statuses = map[fault.Code]int{
	fault.MalformedBody:        http.StatusBadRequest,
	fault.InvalidRequest:       http.StatusBadRequest,
	fault.Unauthorized:         http.StatusUnauthorized,
	fault.Forbidden:            http.StatusForbidden,
	fault.NotFound:             http.StatusNotFound,
	fault.MethodNotAllowed:     http.StatusMethodNotAllowed,
	fault.RequestTimeout:       http.StatusRequestTimeout,
	fault.Conflict:             http.StatusConflict,
	fault.TooLarge:             http.StatusRequestEntityTooLarge,
	fault.UnsupportedMediaType: http.StatusUnsupportedMediaType,
	fault.Blocked:              http.StatusUnprocessableEntity,
	fault.FunctionFailed:       http.StatusUnprocessableEntity,
	fault.StepFailed:           http.StatusUnprocessableEntity,
	fault.ForbiddenWrite:       http.StatusUnprocessableEntity,
	fault.Encrypted:            http.StatusUnprocessableEntity,
	fault.AssertionFailed:      http.StatusUnprocessableEntity,
	fault.SchemaViolation:      http.StatusUnprocessableEntity,
	fault.StrictWarning:        http.StatusUnprocessableEntity,
	fault.UnsupportedFunction:  http.StatusUnprocessableEntity,
	fault.LimitExceeded:        http.StatusUnprocessableEntity,
	fault.Canceled:             statusClientLeft,
	fault.Overloaded:           http.StatusServiceUnavailable,
}

// problem is an RFC 9457 reply.
type problem struct {
	*fault.Error
	status  int
	trace   *trace.Trace
	options wire.Query
}

func newProblem(err error, options wire.Query) *problem {
	p := &problem{Error: fault.From(err), options: options}
	p.status = cmp.Or(statuses[p.Code], http.StatusInternalServerError)
	if failed, ok := errors.AsType[*service.RunError](err); ok {
		p.trace = failed.Trace
	}
	return p
}

func writeProblem(w *document.Writer, err error, options wire.Query) {
	newProblem(err, options).write(w)
}

func (x *exchange) sendProblem(err error) {
	p := newProblem(err, x.options)
	x.outcome.Trace = cmp.Or(p.trace, x.outcome.Trace)
	x.noteFailure(p.Error)
	if p.Code == fault.Overloaded {
		x.Header().Set("Retry-After", "1")
	}
	if !x.bodyRead {
		_ = http.NewResponseController(x).EnableFullDuplex() // for discardBody; HTTP/2 needs no asking
		x.Header().Set("Connection", "close")
	}
	reply := response{Reply: wire.Reply{Write: p.write}, status: p.status, contentType: problemContentType, format: document.JSON}
	if err := x.sendEncoded(reply, max(x.handler.service.Limits().ReplyBytes(), roomForFaults)); err != nil {
		x.sendProblem(err) // this second problem is small, and so cannot be refused in turn
		return
	}
	x.discardBody()
}

func (x *exchange) noteFailure(failure *fault.Error) {
	x.outcome.Code = failure.Code
	x.outcome.Limit = failure.Limit
}

// roomForFaults lets a problem be told however low the limits are set.
const roomForFaults = 1 << 20

func (p *problem) write(w *document.Writer) {
	withValues := p.options.Level() == trace.Full
	w.Open('{')
	w.Key("type").String("about:blank")
	w.Key("title").String(http.StatusText(p.status))
	w.Key("status").Int(p.status)
	w.Key("detail").String(p.detail(withValues))
	w.Key("code").String(string(p.Code))
	w.Key("errors").Open('[')
	for _, f := range p.Faults {
		wire.WriteFault(w, f, p.options)
	}
	w.Close(']')
	if len(p.Conflicts) > 0 {
		w.Key("conflicts").Open('[')
		for _, c := range p.Conflicts {
			path := c.Path
			if p.options.Level() == trace.Summary {
				path = c.PathWithoutValues
			}
			w.Open('{').OptionalString("manager", c.Manager).Key("path").String(path).Close('}')
		}
		w.Close(']')
	}
	if p.trace != nil {
		p.trace.WriteMembers(w, p.options.Timings)
	}
	w.Close('}')
}

func (p *problem) detail(withValues bool) string {
	detail := p.Faults[0].Text(withValues)
	if pointer := p.Faults[0].Pointer; pointer != "" {
		detail = pointer + ": " + detail
	}
	if more := len(p.Faults) - 1 + p.Omitted; more > 0 {
		detail += fmt.Sprintf(" (and %d more)", more)
	}
	return detail
}
