package remote_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/remote"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol"
	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol/protocoltest"
	"github.com/patchbay-dev/patchbay/internal/daemon/reload/certtest"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// echo composes its input as the resource `out`.
func echo(_ context.Context, request *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return &fnv1.RunFunctionResponse{
		Meta:    &fnv1.ResponseMeta{Tag: request.GetMeta().GetTag()},
		Desired: &fnv1.State{Resources: map[string]*fnv1.Resource{"out": {Resource: request.GetInput()}}},
	}, nil
}

func serve(t *testing.T, function protocoltest.Function, options ...grpc.ServerOption) string {
	return protocoltest.Listen(t, protocoltest.NewServer(protocol.ServiceV1, function, options...))
}

func flagsFor(address string) remote.Flags {
	return remote.Flags{Addresses: []string{"fn=" + address}, Timeout: time.Minute, ReplyBytes: limit.MiB}
}

func connect(t *testing.T, flags remote.Flags) pipeline.Compiler {
	t.Helper()
	functions, err := flags.Connect()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(functions.Close)
	return functions.Named["fn"]
}

// run calls a function named fn with an input.
func run(t *testing.T, budget *limit.Budget, compile pipeline.Compiler, input string) (*pipeline.Response, error) {
	t.Helper()
	function, err := compile(pipeline.Source{Name: "fn", Input: documenttest.Parse(t, input)})
	if err != nil {
		t.Fatal(err)
	}
	request := &pipeline.Request{Observed: new(pipeline.State), Desired: new(pipeline.State)}
	request.Observed.Composite.Object = documenttest.Parse(t, `{kind: XApp}`)
	return function.Run(&pipeline.Call{Budget: budget, Step: "first"}, request)
}

func assertEchoes(t *testing.T, compile pipeline.Compiler, input string) {
	t.Helper()
	response, err := run(t, documenttest.Budget(), compile, input)
	if err != nil {
		t.Fatal(fault.From(err).Faults[0].Text(true))
	}
	documenttest.AssertEqual(t, response.Changed[0].Object, input)
}

func assertFails(t *testing.T, compile pipeline.Compiler, input, want string) fault.Fault {
	t.Helper()
	_, err := run(t, documenttest.Budget(), compile, input)
	if err == nil || fault.From(err).Code != fault.FunctionFailed || !strings.Contains(err.Error(), want) {
		t.Fatalf("got %v, want a function_failed with %q", err, want)
	}
	return fault.From(err).Faults[0]
}

func TestEitherVersionOfTheServiceWillDo(t *testing.T) {
	for _, service := range []string{protocol.ServiceV1, protocol.ServiceV1Beta1} {
		compile := connect(t, flagsFor(protocoltest.Listen(t, protocoltest.NewServer(service, echo))))
		assertEchoes(t, compile, `{kind: First}`)
		assertEchoes(t, compile, `{kind: Second}`)
	}
}

func TestAFunctionThatIsDown(t *testing.T) {
	server := protocoltest.NewServer(protocol.ServiceV1, echo)
	address := protocoltest.Listen(t, server)
	compile := connect(t, flagsFor(address))
	assertEchoes(t, compile, `{}`)
	server.Stop()
	assertFails(t, compile, `{}`, `function "fn" cannot be reached at `+address)
}

func TestAServerThatIsNoFunction(t *testing.T) {
	compile := connect(t, flagsFor(protocoltest.Listen(t, grpc.NewServer())))
	assertFails(t, compile, `{}`, "the server there has no RunFunction")
}

func TestASlowFunction(t *testing.T) {
	flags := flagsFor(serve(t, func(ctx context.Context, _ *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	}))
	limits := limit.Defaults()
	limits.Duration = 20 * time.Millisecond
	_, err := run(t, limit.NewBudget(t.Context(), &limits), connect(t, flags), `{}`)
	if fault.From(err).Limit != "max-duration" || !strings.Contains(err.Error(), `function "fn" did not answer`) {
		t.Errorf("at the request's deadline: %v", err)
	}

	flags.Timeout = 20 * time.Millisecond
	assertFails(t, connect(t, flags), `{}`, "did not answer in 20ms (--function-timeout)")
}

func TestALargeReply(t *testing.T) {
	flags := flagsFor(serve(t, echo))
	flags.ReplyBytes = limit.KiB
	assertFails(t, connect(t, flags), `{text: `+strings.Repeat("x", 2000)+`}`, "1KiB (--function-max-reply-bytes)")
}

func TestAFunctionsOwnWordsAreOnlyDetail(t *testing.T) {
	address := serve(t, func(context.Context, *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
		return nil, status.Error(codes.Internal, "bad password hunter2")
	})
	f := assertFails(t, connect(t, flagsFor(address)), `{}`, "failed with the gRPC status Internal")
	if strings.Contains(f.Message, "hunter2") || f.Detail != "bad password hunter2" {
		t.Errorf("message %q, detail %q", f.Message, f.Detail)
	}
}

func TestAReplyThatIsNonsense(t *testing.T) {
	address := serve(t, func(context.Context, *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
		broken := new(structpb.Struct)
		broken.ProtoReflect().SetUnknown([]byte{0x0a, 0x7f})
		return &fnv1.RunFunctionResponse{Context: broken}, nil
	})
	assertFails(t, connect(t, flagsFor(address)), `{}`, "gave a reply that cannot be used: the message is not valid protobuf")
}

func TestMutualTLS(t *testing.T) {
	certificates := certtest.New(t, "function")
	flags := flagsFor(serve(t, echo, grpc.Creds(credentials.NewTLS(certificates.Config))))
	assertFails(t, connect(t, flags), `{}`, "cannot be reached")

	flags.CertsDir = certtest.New(t, "function").Dir
	if f := assertFails(t, connect(t, flags), `{}`, "cannot be reached"); !strings.Contains(f.Detail, "certificate") {
		t.Errorf("with another authority, the detail is %q", f.Detail)
	}

	flags.CertsDir = certificates.Dir
	assertEchoes(t, connect(t, flags), `{kind: Safe}`)

	if err := os.Remove(filepath.Join(certificates.Dir, "tls.crt")); err != nil {
		t.Fatal(err)
	}
	assertFails(t, connect(t, flags), `{}`, "cannot be reached")
}

// Connect dials nothing, so none of these addresses is ever tried.
func TestFlagsThatCannotWork(t *testing.T) {
	for flag, want := range map[string]string{
		"fn":                       "must be NAME=ADDRESS",
		"=localhost:1":             "must be NAME=ADDRESS",
		"a=[::1]:1,a=[::1]:2":      "gives a twice",
		"fn=localhost":             "is not an address",
		"fn=http://localhost:1":    "is not an address",
		"fn=exec:./function":       "only the command line can start a program",
		"fn=function.invalid:9443": "add --function-tls-certs-dir DIR, or --function-insecure",
		"fn=localhost.invalid:1":   "not on loopback",
	} {
		_, err := remote.Flags{Addresses: []string{flag}}.Connect()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", flag, err, want)
		}
	}
}

func TestACallHasASpanThatTheFunctionCanJoin(t *testing.T) {
	parents := make(chan []string, 1)
	address := serve(t, func(ctx context.Context, request *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
		parents <- metadata.ValueFromIncomingContext(ctx, "traceparent")
		return echo(ctx, request)
	})
	spans := tracetest.NewSpanRecorder()
	ctx, request := sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(spans)).Tracer("test").Start(t.Context(), "request")
	if _, err := run(t, limit.NewBudget(ctx, new(limit.Defaults())), connect(t, flagsFor(address)), `{}`); err != nil {
		t.Fatal(err)
	}

	call := spans.Ended()[0]
	if call.Name() != protocol.ServiceV1+"/RunFunction" || !call.Parent().Equal(request.SpanContext()) {
		t.Errorf("span %q under %v", call.Name(), call.Parent())
	}
	if parent := strings.Join(<-parents, ""); !strings.Contains(parent, call.SpanContext().SpanID().String()) {
		t.Errorf("the function got the traceparent %q", parent)
	}
}
