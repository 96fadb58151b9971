package handlers_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/handlers"
	"github.com/patchbay-dev/patchbay/internal/handlers/handlerstest"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/service/held"
)

func TestTheSpecsDescriptionTypesTheirRequestsAndReplies(t *testing.T) {
	specs := loadSpecs(t, "../../examples/specs")
	server := handlerstest.NewServer(t, func(s *handlerstest.Setup) { s.Handlers.Specs = func() held.Set { return specs } })
	text := server.Get("/v1/specs/openapi.json").Body.Bytes()
	loaded, err := openapi3.NewLoader().LoadFromData(text)
	if err == nil {
		err = loaded.Validate(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}

	fits := func(operation, response, body string) bool {
		choice := document.NewObject(
			document.Field("document", documenttest.Parse(t, string(text))), document.TextField("operation", operation), document.TextField("response", response))
		compiled, err := schema.Compile(documenttest.Budget(), choice)
		if err != nil {
			t.Fatal(err)
		}
		report, err := compiled.Check(documenttest.Budget(), documenttest.Parse(t, body))
		return err == nil && len(report.Violations) == 0
	}
	for name, spec := range specs {
		for operation, body := range map[string]string{name: spec.Example.String(), name + ".batch": `{"items": [` + spec.Example.String() + "]}"} {
			reply := server.Post("/v1/specs/"+strings.ReplaceAll(operation, ".", "/"), body).Body.String()
			if !fits(operation, "", body) || !fits(operation, "200", reply) {
				t.Errorf("the types of %s refuse %s or %s", operation, body, reply)
			}
		}
	}
	for _, body := range []string{"{}", "source: {id: a, cents: 1}", "{source: {id: 1, cents: 1}, environment: {}}"} {
		if fits("invoice", "", body) {
			t.Errorf("a request may be %s", body)
		}
	}
	if fits("invoice", "200", "{revision: a, target: {currency: EUR}}") {
		t.Error("a reply needs no tax")
	}
	if strings.Contains(string(text), `"percent"`) {
		t.Error("the description holds a fixed document")
	}
}

func TestTheSpecsDescriptionHasOnlyThoseOfItsCaller(t *testing.T) {
	tokens, _ := handlers.ParseTokens([]byte("a # portal\nb # other\n"))
	server := handlerstest.NewServer(t, withSpecs(t), func(s *handlerstest.Setup) {
		s.Handlers.Access.Tokens = func() handlers.Tokens { return tokens }
	})
	for token, want := range map[string]bool{"a": true, "b": false, "unknown": false} {
		text := server.Send(http.MethodGet, "/v1/specs/openapi.json", nil, "Authorization", "Bearer "+token).Body.String()
		if strings.Contains(text, "/v1/specs/private") != want {
			t.Errorf("%s sees the private Spec: %t", token, !want)
		}
	}
}
