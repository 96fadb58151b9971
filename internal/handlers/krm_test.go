package handlers_test

import (
	"net/http"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/handlers/handlerstest"
)

func TestKRMAnswersInTheFormatOfTheRequest(t *testing.T) {
	const (
		inJSON = `{"items": [{"a": "x"}], "functionConfig": {"kind": "ConfigMap", "data": {"by-value": "x", "put-value": "z"}}}`
		inYAML = "items:\n- a: other # why\nfunctionConfig: {kind: ConfigMap, data: {by-value: x, put-value: z}}"
	)
	server := newServer(t)
	for _, c := range []struct {
		path, body, accept string
		status             int
		contentType, holds string
	}{
		{"/v1/krm", inJSON, "application/yaml", http.StatusOK, "application/json", `"items":[{"a":"z"}]`},
		{"/v1/krm", inYAML, "application/json", http.StatusOK, "application/yaml", "- a: other # why\n"},
		{"/v1/krm?strict=true", inYAML, "", http.StatusUnprocessableEntity, "application/yaml", "severity: error"},
	} {
		reply := server.Post(c.path, c.body, "Accept", c.accept)
		if got := reply.Header().Get("Content-Type"); reply.Code != c.status || got != c.contentType {
			t.Errorf("%s: got %d %s, want %d %s", c.path, reply.Code, got, c.status, c.contentType)
		}
		assertHolds(t, reply.Body.String(), c.holds)
		described := handlerstest.Description(t)
		result := parseReply(t, c.path, reply).Get("results").Item(0)
		if err := described.Components.Schemas["KrmResult"].Value.VisitJSON(document.ToAny(result)); err != nil {
			t.Errorf("the result breaks its description: %v", err)
		}
	}
}

func TestKRMRefusesWhatIsNoList(t *testing.T) {
	server := newServer(t)
	assertProblem(t, server.Post("/v1/krm", "kind: ResourceList"), http.StatusBadRequest, "invalid_request", "items is required")
	assertProblem(t, server.Post("/v1/krm", "items: []", "Content-Type", "multipart/form-data; boundary=b"),
		http.StatusUnsupportedMediaType, "unsupported_media_type")
}
