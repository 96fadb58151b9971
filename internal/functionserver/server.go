// Package functionserver serves Patchbay's built-in functions to Crossplane, over gRPC.
package functionserver

import (
	"context"
	"crypto/tls"
	"fmt"
	"runtime"

	_ "github.com/crossplane/function-sdk-go/proto/v1beta1" // so that reflection can describe it
	"go.uber.org/zap"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/reflection"
	"google.golang.org/grpc/status"

	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol"
	"github.com/patchbay-dev/patchbay/internal/daemon/inflight"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/telemetry"
)

// With windows of a fixed size, gRPC sends no ping beside each call to measure the connection.
const (
	streamWindow     = 256 << 10
	connectionWindow = 4 << 20
)

// Config is what a server is made from.
type Config struct {
	Service      *service.Service
	Telemetry    *telemetry.Telemetry
	Capacity     inflight.Capacity
	TLS          *tls.Config // nil for none
	RequestBytes limit.Bytes
	Templates    TemplateDefaults
}

type server struct {
	Config
	admission *inflight.Controller
}

// New returns a server that offers both versions of the protocol, and reflection.
func New(config Config) *grpc.Server {
	security := insecure.NewCredentials()
	if config.TLS != nil {
		security = credentials.NewTLS(config.TLS)
	}
	rpc := grpc.NewServer(
		grpc.Creds(withConnection{security}),
		grpc.ForceServerCodecV2(replyCodec{encoding.GetCodecV2(proto.Name)}),
		grpc.MaxRecvMsgSize(int(config.RequestBytes)),
		grpc.StaticStreamWindowSize(streamWindow),
		grpc.StaticConnWindowSize(connectionWindow),
		grpc.NumStreamWorkers(uint32(runtime.GOMAXPROCS(0))), // their stacks have grown already
		grpc.InTapHandle(addPeer),
	)
	s := &server{Config: config, admission: inflight.New(config.Capacity)}
	for _, name := range []string{protocol.ServiceV1, protocol.ServiceV1Beta1} {
		// The method is unary, but a stream's handler can refuse a call before its message has been read.
		method := grpc.StreamDesc{StreamName: protocol.Method, Handler: s.handler("/" + name + "/" + protocol.Method)}
		rpc.RegisterService(&grpc.ServiceDesc{ServiceName: name, Streams: []grpc.StreamDesc{method}}, nil)
	}
	reflection.Register(rpc)
	return rpc
}

func (s *server) handler(method string) grpc.StreamHandler {
	return func(_ any, stream grpc.ServerStream) (err error) {
		span := s.Telemetry.BeginCall(stream.Context())
		c := &call{server: s, stream: stream, timed: span.Sampled()}
		defer func() {
			if cause := recover(); cause != nil {
				// A panic's value may quote a document, so only its type is logged.
				s.Telemetry.Log.Error("panic", zap.String("trace_id", span.TraceID),
					zap.String("type", fmt.Sprintf("%T", cause)), zap.Stack("stack"))
				err = c.refuse(fault.New(fault.Internal, "", "internal error"))
			}
			s.Telemetry.EndCall(&span, &telemetry.CallOutcome{Outcome: c.outcome, Method: method, Status: status.Code(err)})
		}()
		return c.serve(span.Context())
	}
}

// call is one RunFunction under way.
type call struct {
	*server
	stream  grpc.ServerStream
	timed   bool
	outcome telemetry.Outcome
}

func (c *call) serve(ctx context.Context) error {
	reservation, err := c.admission.Admit()
	if err != nil {
		return c.refuse(err)
	}
	sending := false
	defer func() {
		if !sending {
			reservation.Release()
		}
	}()

	request, err := c.receive(reservation)
	if err != nil {
		return err
	}
	c.outcome.RequestBytes = len(request)
	if err := reservation.HoldBytes(ctx, len(request)); err != nil {
		return c.refuse(err)
	}

	reply, err := c.answer(ctx, request, reservation)
	if err != nil {
		return c.refuse(err)
	}
	reservation.EndHeavyWork()
	if err := reservation.HoldBytes(ctx, len(request)+len(reply)); err != nil {
		return c.refuse(err)
	}
	c.outcome.ReplyBytes = len(reply)
	sending = true
	return c.send(reply, reservation)
}

var grpcCodes = map[fault.Code]codes.Code{
	fault.MalformedBody: codes.InvalidArgument,
	fault.LimitExceeded: codes.ResourceExhausted,
	fault.Overloaded:    codes.Unavailable,
	fault.Canceled:      codes.Canceled,
}

// refuse ends a call with a gRPC status in the place of a response.
func (c *call) refuse(err error) error {
	failure := c.noteFailure(err)
	code, known := grpcCodes[failure.Code]
	if !known {
		code = codes.Internal
	}
	return status.Error(code, failure.Faults[0].Message)
}

func (c *call) noteFailure(err error) *fault.Error {
	failure := fault.From(err)
	c.outcome.Code = failure.Code
	c.outcome.Limit = failure.Limit
	return failure
}
