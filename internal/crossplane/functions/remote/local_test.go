package remote_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/remote"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol"
	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol/protocoltest"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// TestMain lets the test program stand in for a function's.
func TestMain(m *testing.M) {
	if !slices.Contains(os.Args, "--insecure") {
		os.Exit(m.Run())
	}
	fmt.Fprintln(os.Stderr, serveAsProgram(os.Args[1], os.Args[len(os.Args)-1]))
	os.Exit(3)
}

func serveAsProgram(behaviour, address string) error {
	if behaviour == "refuse" {
		return errors.New("unknown flag")
	}
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", address)
	if err != nil {
		return err
	}
	function := echo
	if behaviour == "crash" {
		function = func(context.Context, *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
			fmt.Fprintln(os.Stderr, "out of cheese")
			os.Exit(4)
			return nil, nil
		}
	}
	return protocoltest.NewServer(protocol.ServiceV1, function).Serve(listener)
}

type anyFiles struct{}

func (anyFiles) Check(string) error { return nil }

func (anyFiles) Write(name, text string) error { return os.WriteFile(name, []byte(text), 0o600) }

func connectLocal(t *testing.T, flags remote.LocalFlags, objects string) *remote.Functions {
	t.Helper()
	functions, err := flags.Connect(documenttest.Parse(t, objects).Items(), anyFiles{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(functions.Close)
	return functions
}

func program(behaviour string) remote.LocalFlags {
	return remote.LocalFlags{Flags: flagsFor("exec:" + os.Args[0] + " " + behaviour)}
}

func TestAProgramIsStartedAndStopped(t *testing.T) {
	functions := connectLocal(t, program("echo"), "")
	assertEchoes(t, functions.Named["fn"], `{kind: Started}`)
	functions.Close()
	assertFails(t, functions.Named["fn"], `{}`, "has ended")
}

func TestAProgramThatDoesNotStart(t *testing.T) {
	_, err := program("refuse").Connect(nil, anyFiles{})
	if want := "function fn: the program ended before it listened (exit status 3): unknown flag"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestAProgramThatCrashes(t *testing.T) {
	_, err := run(t, documenttest.Budget(), connectLocal(t, program("crash"), "").Named["fn"], `{}`)
	if got, want := fault.From(err).Faults[0].Text(true), `function "fn" has ended (exit status 4): out of cheese`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func developed(name, target string) string {
	return fmt.Sprintf(`{metadata: {name: %s, annotations: {render.crossplane.io/runtime: Development,
		render.crossplane.io/runtime-development-target: %q}}}`, name, target)
}

func TestDevelopmentAnnotations(t *testing.T) {
	flags := remote.LocalFlags{Flags: flagsFor(serve(t, echo))}
	stopped := protocoltest.NewServer(protocol.ServiceV1, nil)
	objects := []string{
		developed("mine", "dns:///"+serve(t, echo)),
		developed("fn", protocoltest.Listen(t, stopped)),
		developed("untargeted", ""),
		`{metadata: {name: packaged}}`,
	}
	stopped.Stop()
	functions := connectLocal(t, flags, "["+strings.Join(objects, ",")+"]")
	assertEchoes(t, functions.Named["mine"], `{by: annotation}`)
	assertEchoes(t, functions.Named["fn"], `{by: flag}`)
	if len(functions.Named) != 2 {
		t.Errorf("%d functions displace built-in ones", len(functions.Named))
	}
	for name, want := range map[string]bool{"untargeted": true, "packaged": false} {
		if function, _ := functions.Fallback(pipeline.Source{Name: name}); (function != nil) != want {
			t.Errorf("%s: got the function %v", name, function)
		}
	}

	_, err := flags.Connect(documenttest.Parse(t, "["+developed("x", "exec:false")+"]").Items(), anyFiles{})
	if err == nil || !strings.Contains(err.Error(), "a file cannot start a program") {
		t.Errorf("with exec: in a file: %v", err)
	}
}

// The file in testdata holds the format: it must be written, and read, for as long as its version is 1.
func TestRecordingsKeepTheirFormat(t *testing.T) {
	const input = `{kind: Bucket, spec: {size: 1.5, name: "é<"}}`
	flags := remote.LocalFlags{Flags: flagsFor(serve(t, echo)), Record: t.TempDir()}
	assertEchoes(t, connectLocal(t, flags, "").Named["fn"], input)
	written, _ := filepath.Glob(filepath.Join(flags.Record, "*"))
	if len(written) != 1 {
		t.Fatalf("recorded %q", written)
	}
	got, _ := os.ReadFile(written[0])
	want, err := os.ReadFile(filepath.Join("testdata", filepath.Base(written[0])))
	if err != nil || string(got) != strings.ReplaceAll(string(want), "\r", "") {
		t.Errorf("%v: recorded\n%s", err, got)
	}

	replay := connectLocal(t, remote.LocalFlags{Flags: flagsFor("exec:not-installed"), Replay: "testdata"}, "")
	assertEchoes(t, replay.Named["fn"], input)
	assertEchoes(t, replay.Fallback, `{spec: {name: "é<", size: 1.50}, kind: Bucket}`)
	assertFails(t, replay.Fallback, `{kind: Other}`, "has no recording of this request in testdata; make one with --record testdata --function fn=ADDRESS")

	flags.Replay = flags.Record
	for text, want := range map[string]string{`{"version": 2}`: "it is of version 2", `<<<<<<< HEAD`: "invalid character"} {
		if err := os.WriteFile(written[0], []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		failure := assertFails(t, connectLocal(t, flags, "").Fallback, input, "has a recording that cannot be read")
		if detail := failure.Detail; !strings.Contains(detail, want) {
			t.Errorf("%s: the detail is %q", text, detail)
		}
	}
}
