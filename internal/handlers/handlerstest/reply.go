package handlerstest

import (
	"math"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/patchbay-dev/patchbay/api"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

var loadDescription = sync.OnceValues(func() (*openapi3.T, error) {
	return openapi3.NewLoader().LoadFromData([]byte(api.OpenAPI))
})

// Description returns api/openapi.yaml as an independent library reads it.
func Description(t testing.TB) *openapi3.T {
	t.Helper()
	description, err := loadDescription()
	if err != nil {
		t.Fatal(err)
	}
	return description
}

var specName = regexp.MustCompile(`^/v1/specs/[^/]+`)

// ParseReply returns the reply to a POST, after checking it against api/openapi.yaml.
func ParseReply(t testing.TB, path string, reply *httptest.ResponseRecorder) document.Value {
	t.Helper()
	route, _, _ := strings.Cut(path, "?")
	route = specName.ReplaceAllString(route, "/v1/specs/{name}")
	schema := replySchema(Description(t).Paths.Find(route).Post, reply)
	if schema.IsEmpty() {
		t.Fatalf("status %d with %q is not described: %s", reply.Code, reply.Header().Get("Content-Type"), reply.Body)
	}
	reader := yaml.Reader{Limits: new(limit.Defaults()), Envelope: 8}
	body, _, err := reader.One(reply.Body.String(), document.Unknown)
	if err != nil {
		t.Fatalf("the reply cannot be read: %v\n%s", err, reply.Body)
	}
	if err := schema.VisitJSON(withFiniteNumbers(document.ToAny(body))); err != nil {
		t.Fatalf("the reply breaks its description: %v", err)
	}
	return body
}

// replySchema is empty if the operation has no such reply.
func replySchema(operation *openapi3.Operation, reply *httptest.ResponseRecorder) *openapi3.Schema {
	if response := operation.Responses.Status(reply.Code); response != nil {
		if content := response.Value.Content.Get(reply.Header().Get("Content-Type")); content != nil {
			return content.Schema.Value
		}
	}
	return openapi3.NewSchema()
}

// A document may hold a number such as 1e400. As a float it is infinite, which the validator refuses.
func withFiniteNumbers(v any) any {
	switch v := v.(type) {
	case float64:
		return max(-math.MaxFloat64, min(v, math.MaxFloat64))
	case []any:
		for i, item := range v {
			v[i] = withFiniteNumbers(item)
		}
	case map[string]any:
		for key, member := range v {
			v[key] = withFiniteNumbers(member)
		}
	}
	return v
}
