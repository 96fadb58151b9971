package main

import (
	"context"
	"net/http"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol"
	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol/protocoltest"
)

func TestTheServerCallsOnlyTheFunctionsThatItWasGiven(t *testing.T) {
	steps := make(chan string, 2)
	function := protocoltest.NewServer(protocol.ServiceV1, func(_ context.Context, request *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
		steps <- request.GetInput().GetFields()["say"].GetStringValue()
		return &fnv1.RunFunctionResponse{}, nil
	})
	address := protocoltest.Listen(t, function)
	url := run(t, 1, "--function", "mine="+address).urls[0] + "/v1/render"
	body := `{"composite": {"apiVersion": "example.org/v1", "kind": "X"},
		"functions": [{"apiVersion": "pkg.crossplane.io/v1", "kind": "Function", "metadata": {"name": "other", "annotations": {
			"render.crossplane.io/runtime": "Development", "render.crossplane.io/runtime-development-target": "` + address + `"}}}],
		"composition": {"apiVersion": "apiextensions.crossplane.io/v1", "kind": "Composition",
			"spec": {"pipeline": [{"step": "s", "functionRef": {"name": "NAME"}, "input": {"say": "NAME"}}]}}}`
	for name, want := range map[string]int{"mine": http.StatusOK, "other": http.StatusUnprocessableEntity} {
		if got := status(t, http.DefaultClient, url, strings.ReplaceAll(body, "NAME", name), ""); got != want {
			t.Errorf("%s: got %d, want %d", name, got, want)
		}
	}
	if len(steps) != 1 || <-steps != "mine" {
		t.Error("the function was not called just for its own step")
	}
}
