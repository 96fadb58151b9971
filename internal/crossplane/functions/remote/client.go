package remote

import (
	"context"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// client calls the function at one address.
type client struct {
	address    string
	connection *grpc.ClientConn
	timeout    time.Duration
	replyBytes limit.Bytes

	// onlyBeta is set while the function is known to lack v1.
	onlyBeta atomic.Bool
}

func (c *client) close() {
	_ = c.connection.Close() // it fails only if it is closed already
}

func (c *client) send(ctx context.Context, call exchange) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()

	beta := c.onlyBeta.Load()
	reply, err := c.invoke(ctx, call, beta)
	if status.Code(err) == codes.Unimplemented {
		reply, err = c.invoke(ctx, call, !beta)
		if err == nil {
			c.onlyBeta.Store(!beta)
		}
	}
	if err != nil {
		return nil, c.explain(ctx, status.Convert(err))
	}
	return reply, nil
}

func (c *client) invoke(ctx context.Context, call exchange, beta bool) ([]byte, error) {
	method := protocol.ServiceV1 + "/" + protocol.Method
	if beta {
		method = protocol.ServiceV1Beta1 + "/" + protocol.Method
	}
	ctx, endSpan := startSpan(ctx, method, call)
	var reply protocol.Envelope
	err := c.connection.Invoke(ctx, "/"+method, protocol.Wrap(call.request), &reply)
	endSpan(status.Code(err))
	return protocol.Unwrap(&reply), err
}

// explain words a failed call. gRPC's own text may come from the function and quote documents, so it is the detail.
func (c *client) explain(ctx context.Context, failed *status.Status) error {
	code := failed.Code()
	switch {
	case isPastDeadline(ctx):
		return failure("did not answer in %s (--function-timeout)", c.timeout)
	case code == codes.Unavailable:
		return failure("cannot be reached at %s", c.address).WithDetail(failed.Message())
	case code == codes.Unimplemented:
		return failure("is not at %s: the server there has no RunFunction", c.address)
	case code == codes.ResourceExhausted: // gRPC does not say which end refused
		return failure("ran out of room: its reply is over %s (--function-max-reply-bytes), or the request is over a limit of its own",
			c.replyBytes).WithDetail(failed.Message())
	default:
		return failure("failed with the gRPC status %s", code).WithDetail(failed.Message())
	}
}

// isPastDeadline reads the clock, since the function can report the deadline a moment before ctx does.
func isPastDeadline(ctx context.Context) bool {
	deadline, _ := ctx.Deadline()
	return !time.Now().Before(deadline)
}
