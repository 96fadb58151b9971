package functionserver_test

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	reflection "google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/patchbay-dev/patchbay/internal/casetest"
	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol"
	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol/protocoltest"
	"github.com/patchbay-dev/patchbay/internal/daemon/inflight"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/functionserver"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/telemetry"
)

type setup struct {
	files     fs.FS
	templates functionserver.TemplateDefaults
	log       io.Writer
}

// start serves one call at a time.
func (s setup) start(t *testing.T) *grpc.ClientConn {
	t.Helper()
	if s.log == nil {
		s.log = io.Discard
	}
	patchbay := service.New(service.Config{Limits: limit.Defaults(), CacheBytes: limit.MiB, Files: s.files})
	meter, err := telemetry.New(t.Context(), telemetry.Config{Log: s.log, CacheStats: patchbay.CacheStats})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { meter.Shutdown(context.WithoutCancel(t.Context())) })
	server := functionserver.New(functionserver.Config{
		Service:      patchbay,
		Telemetry:    meter,
		Capacity:     inflight.Capacity{Requests: 1, InFlightBytes: limit.MiB},
		RequestBytes: 64 * limit.KiB,
		Templates:    s.templates,
	})
	connection, err := grpc.NewClient(protocoltest.Listen(t, server), grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = connection.Close()
		server.GracefulStop()
	})
	return connection
}

func run(t *testing.T, connection *grpc.ClientConn, request string) (*fnv1.RunFunctionResponse, error) {
	return fnv1.NewFunctionRunnerServiceClient(connection).RunFunction(t.Context(), protocoltest.Parse(t, request, new(fnv1.RunFunctionRequest)))
}

type testCase struct {
	casetest.Expectation
	Request document.Value
	Files   map[string]string

	DefaultSource  string
	DefaultOptions []string
}

func TestCases(t *testing.T) {
	casetest.Run(t, "testdata/*.yaml", func(t *testing.T, c testCase) {
		s := setup{templates: functionserver.TemplateDefaults{Source: c.DefaultSource, Options: c.DefaultOptions}}
		if c.Files != nil {
			files := fstest.MapFS{}
			for name, text := range c.Files {
				files[name] = &fstest.MapFile{Data: []byte(text)}
			}
			s.files = files
		}
		connection := s.start(t)
		for _, name := range []string{protocol.ServiceV1, protocol.ServiceV1Beta1} { // the second call finds the input cached
			request := protocoltest.Parse(t, c.Request.String(), new(fnv1.RunFunctionRequest))
			var response fnv1.RunFunctionResponse
			if err := connection.Invoke(t.Context(), "/"+name+"/RunFunction", request, &response); err != nil {
				t.Fatal(err)
			}
			result := documenttest.Parse(t, protojson.Format(&response))
			c.Check(t, result, result.String())
		}
	})
}

const (
	observedXR = `observed: {composite: {resource: {apiVersion: example.org/v1, kind: XApp}}}`
	patches    = `{` + observedXR + `, input: {kind: Resources, resources: [{name: a, base: {apiVersion: v1, kind: A}}]}}`
	fromFolder = `{` + observedXR + `, input: {kind: GoTemplate, source: FileSystem, fileSystem: {dirPath: /templates}}}`
)

// hook is a file system that calls a function when it is read, which lets a test act in the middle of a call.
type hook func()

func (h hook) Open(name string) (fs.File, error) {
	h()
	return nil, &fs.PathError{Path: name, Err: fs.ErrNotExist}
}

func TestAPanicCostsOneCall(t *testing.T) {
	var log bytes.Buffer
	t.Run("calls", func(t *testing.T) {
		connection := setup{files: hook(func() { panic("hunter2") }), log: &log}.start(t)
		if _, err := run(t, connection, fromFolder); status.Code(err) != codes.Internal || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the call that panics: %v", err)
		}
		if response, err := run(t, connection, patches); len(response.GetDesired().GetResources()) != 1 {
			t.Errorf("the next call: %v, %v", response, err)
		}
	})
	if text := log.String(); !strings.Contains(text, `"msg":"panic"`) || strings.Contains(text, "hunter2") {
		t.Errorf("the log is %s", text)
	}
}

func TestACallPastTheCapacityIsToldToRetry(t *testing.T) {
	connections := make(chan *grpc.ClientConn, 1)
	refusals := make(chan error, 1)
	connection := setup{files: hook(func() {
		select {
		case connection := <-connections:
			_, err := run(t, connection, patches)
			refusals <- err
		default:
		}
	})}.start(t)
	connections <- connection
	if _, err := run(t, connection, fromFolder); err != nil {
		t.Fatal(err)
	}
	close(refusals)
	if err := <-refusals; status.Code(err) != codes.Unavailable || !strings.Contains(err.Error(), "--max-requests") {
		t.Errorf("got %v", err)
	}
}

func TestAStalledPeerGivesWayToAnotherCall(t *testing.T) {
	t.Parallel()
	connection := setup{}.start(t)
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	silent, err := connection.NewStream(ctx, &grpc.StreamDesc{ClientStreams: true}, fnv1.FunctionRunnerService_RunFunction_FullMethodName)
	if err != nil {
		t.Fatal(err)
	}
	time.Sleep(500 * time.Millisecond) // for the silent call to take the only place
	if _, err := run(t, connection, patches); status.Code(err) != codes.Unavailable {
		t.Fatalf("while the peer is only slow: %v", err)
	}

	for {
		_, err := run(t, connection, patches)
		if err == nil {
			break
		}
		if ctx.Err() != nil {
			t.Fatalf("the stalled peer keeps its place: %v", err)
		}
		time.Sleep(100 * time.Millisecond)
	}
	if err := silent.RecvMsg(new(protocol.Envelope)); status.Code(err) != codes.Canceled {
		t.Errorf("the stalled call: %v", err)
	}
}

func TestAReplyThatIsNotReadKeepsItsRoomUntilItsCallerIsDropped(t *testing.T) {
	t.Parallel()
	connection := setup{}.start(t)
	deaf, err := grpc.NewClient(connection.Target(), grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithStaticStreamWindowSize(1<<16))
	if err != nil {
		t.Fatal(err)
	}
	defer deaf.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	const template = `{apiVersion: example.org/v1, kind: XApp, status: {a: {{ repeat 900000 \"a\" }}}}`
	large := `{` + observedXR + `, input: {kind: GoTemplate, source: Inline, inline: {template: "---\n` + template + `"}}}`
	if response, err := run(t, connection, large); len(response.String()) < 900_000 {
		t.Fatalf("a caller that reads gets %.300v and %v", response, err)
	}
	unread, err := deaf.NewStream(ctx, &grpc.StreamDesc{}, fnv1.FunctionRunnerService_RunFunction_FullMethodName)
	if err == nil {
		err = unread.SendMsg(protocoltest.Parse(t, large, new(fnv1.RunFunctionRequest)))
	}
	if err == nil {
		_, err = unread.Header()
	}
	if err != nil {
		t.Fatal(err)
	}

	for _, err := run(t, connection, patches); err != nil; _, err = run(t, connection, patches) {
		if ctx.Err() != nil {
			t.Fatalf("the caller keeps its place: %v", err)
		}
		time.Sleep(100 * time.Millisecond)
	}
	if err := unread.RecvMsg(new(protocol.Envelope)); err == nil {
		t.Error("the server kept the reply, and gave its room to another call")
	}
}

func TestMessagesThatCannotBeRead(t *testing.T) {
	connection := setup{}.start(t)
	if _, err := run(t, connection, `{context: {big: `+strings.Repeat("x", 70_000)+`}}`); status.Code(err) != codes.ResourceExhausted {
		t.Errorf("too large: %v", err)
	}
	brokenInput := protocol.Wrap([]byte{0x22, 2, 0x0a, 0x7f})
	err := setup{}.start(t).Invoke(t.Context(), fnv1.FunctionRunnerService_RunFunction_FullMethodName, brokenInput, new(protocol.Envelope))
	if status.Code(err) != codes.InvalidArgument {
		t.Errorf("broken: %v", err)
	}
}

func TestTheDefaultTTLGivesWayToTheInputs(t *testing.T) {
	connection := setup{templates: functionserver.TemplateDefaults{TTL: time.Hour}}.start(t)
	for ttl, want := range map[string]time.Duration{`""`: time.Hour, "1m": time.Minute} {
		response, err := run(t, connection, `{`+observedXR+`, input: {kind: GoTemplate, source: Inline, inline: {template: "#"}, ttl: `+ttl+`}}`)
		if got := response.GetMeta().GetTtl().AsDuration(); got != want {
			t.Errorf("with ttl %s: got %s and %v", ttl, got, err)
		}
	}
}

func TestReflectionDescribesBothVersions(t *testing.T) {
	stream, err := reflection.NewServerReflectionClient(setup{}.start(t)).ServerReflectionInfo(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	ask := func(question string) *reflection.ServerReflectionResponse {
		if err := stream.Send(protocoltest.Parse(t, question, new(reflection.ServerReflectionRequest))); err != nil {
			t.Fatal(err)
		}
		answer, err := stream.Recv()
		if err != nil {
			t.Fatal(err)
		}
		return answer
	}
	listed := ask(`{listServices: "*"}`).GetListServicesResponse().GetService()
	for _, name := range []string{protocol.ServiceV1, protocol.ServiceV1Beta1} {
		if !slices.ContainsFunc(listed, func(s *reflection.ServiceResponse) bool { return s.GetName() == name }) {
			t.Errorf("%s is not among %v", name, listed)
		}
		answer := ask(`{fileContainingSymbol: ` + name + `.RunFunction}`)
		if len(answer.GetFileDescriptorResponse().GetFileDescriptorProto()) == 0 {
			t.Errorf("%s: %v", name, answer)
		}
	}
}
