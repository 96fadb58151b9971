// Package protocoltest gives tests the other end of a call, built on the generated code and not on package protocol.
package protocoltest

import (
	"context"
	"net"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

// Function is a composition function for a test.
type Function func(context.Context, *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error)

type server struct {
	fnv1.UnimplementedFunctionRunnerServiceServer
	run Function
}

func (s server) RunFunction(ctx context.Context, request *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return s.run(ctx, request)
}

// NewServer returns a server that offers a function under one name of the service.
func NewServer(service string, function Function, options ...grpc.ServerOption) *grpc.Server {
	description := fnv1.FunctionRunnerService_ServiceDesc
	description.ServiceName = service
	s := grpc.NewServer(options...)
	s.RegisterService(&description, server{run: function})
	return s
}

// Listen serves on loopback until the test ends, and returns the address.
func Listen(t testing.TB, s *grpc.Server) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = s.Serve(listener) }()
	t.Cleanup(s.Stop)
	return listener.Addr().String()
}

// Parse fills a message from its JSON form, which may be written as YAML, and returns it.
func Parse[M proto.Message](t documenttest.T, text string, message M) M {
	t.Helper()
	if err := protojson.Unmarshal([]byte(documenttest.Parse(t, text).String()), message); err != nil {
		t.Fatalf("parsing %s: %v", text, err)
	}
	return message
}

// AssertEqual fails the test unless the JSON form of a message is the document in want.
func AssertEqual(t documenttest.T, got proto.Message, want string) {
	t.Helper()
	documenttest.AssertEqual(t, documenttest.Parse(t, protojson.MarshalOptions{}.Format(got)), want)
}
