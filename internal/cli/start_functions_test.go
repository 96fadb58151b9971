//go:build unix

package cli_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol"
	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol/protocoltest"
)

// TestMain lets the test program stand in for docker, when it is called by that name.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) != "docker" {
		os.Exit(m.Run())
	}
	if err := standInForDocker(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(125)
	}
}

func standInForDocker(args []string) error {
	earlier, _ := os.ReadFile("docker.log")
	if err := os.WriteFile("docker.log", fmt.Appendln(earlier, strings.Join(args, " ")), 0o600); err != nil || args[0] != "run" {
		return err
	}
	image := args[len(args)-2]
	if strings.Contains(image, "absent") {
		return fmt.Errorf("no such image: %s", image)
	}
	address := strings.TrimSuffix(args[slices.Index(args, "--publish")+1], ":9443")
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", address)
	if err != nil {
		return err
	}
	if early, err := listener.Accept(); err == nil { // as Docker's proxy does until the container listens
		_ = early.Close()
	}
	return protocoltest.NewServer(protocol.ServiceV1, func(context.Context, *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
		return &fnv1.RunFunctionResponse{Results: []*fnv1.Result{{Severity: fnv1.Severity_SEVERITY_FATAL, Message: "ran " + image}}}, nil
	}).Serve(listener)
}

func TestStartFunctions(t *testing.T) {
	program, err := os.Executable()
	s := newStory(t)
	s.must(err)
	programs := t.TempDir()
	s.must(os.Symlink(program, filepath.Join(programs, "docker")))
	t.Setenv("PATH", programs)
	function := func(name, image string) string {
		return "---\n{apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: " + name + "}, spec: {package: '" + image + "'}}\n"
	}
	const image = "r.example/function-own:v1"
	s.write("p/functions.yaml", function("own", image)+function("ready", "r.example/function-auto-ready:v1")+function("unused", "r.example/unused"))
	s.write("p/composition.yaml", `{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: a}, spec: {mode: Pipeline,
 compositeTypeRef: {apiVersion: example.org/v1, kind: XA}, pipeline: [{step: a, functionRef: {name: own}}, {step: b, functionRef: {name: ready}}]}}`)
	s.write("p/xr.yaml", "{apiVersion: example.org/v1, kind: XA, metadata: {name: a}}")

	s.write("docker.log", "")
	s.run("test p", 1, "could not run")
	s.run("test p --start-functions --function own=unix:none", 1, "cannot be reached")
	s.run("test p --start-functions --record recorded", 1, "ran "+image)
	s.run("test p --start-functions --replay recorded", 1, "ran "+image)
	calls := regexp.MustCompile(`\Arun --rm --name (\S+) --publish 127\.0\.0\.1:\d+:9443 .* ` + image + " --insecure\nrm --force (\\S+)\n\\z")
	if match := calls.FindStringSubmatch(s.read("docker.log")); match == nil || match[1] != match[2] {
		t.Errorf("docker was called with\n%s", s.read("docker.log"))
	}
	s.run("render p/xr.yaml p/composition.yaml p/functions.yaml --start-functions", 1, "ran "+image)

	s.write("p/functions.yaml", function("own", "r.example/absent"))
	s.run("test p --start-functions", 2, "no such image")
	s.write("p/functions.yaml", function("own", "--privileged"))
	s.run("test p --start-functions", 2, "is not the name of an image")
}
