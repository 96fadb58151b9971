package handlerstest

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/casetest"
	"github.com/patchbay-dev/patchbay/internal/document"
)

// Case is a request and what its reply must be, as an item of a case file.
type Case struct {
	Path string // /v1/patch if left out
	// Request is sent as JSON. Text is sent as it is, in its place.
	Request     document.Value
	Text        string
	ContentType *string // application/json if left out
	Status      int     // 200 if left out
	casetest.Expectation
}

// RunCases runs the cases in the files that match a pattern.
func RunCases(t *testing.T, pattern string, changes ...func(*Setup)) {
	t.Helper()
	server := NewServer(t, changes...)
	casetest.Run(t, pattern, func(t *testing.T, c Case) {
		reply := c.SendTo(server)
		if want := cmp.Or(c.Status, http.StatusOK); reply.Code != want {
			t.Fatalf("got %d, want %d: %s", reply.Code, want, reply.Body)
		}
		c.Check(t, ParseReply(t, c.route(), reply), reply.Body.String())
	})
}

// Body returns what the case sends.
func (c Case) Body() string {
	if c.Request.Exists() {
		return c.Request.String()
	}
	return c.Text
}

// SendTo posts the case's request.
func (c Case) SendTo(server Server) *httptest.ResponseRecorder {
	contentType := "application/json"
	if c.ContentType != nil {
		contentType = *c.ContentType
	}
	return server.Post(c.route(), c.Body(), "Content-Type", contentType)
}

func (c Case) route() string { return cmp.Or(c.Path, "/v1/patch") }
