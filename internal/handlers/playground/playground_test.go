package playground

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/examples"
	"github.com/patchbay-dev/patchbay/internal/document"
)

func get(t *testing.T, path string) *httptest.ResponseRecorder {
	t.Helper()
	reply := httptest.NewRecorder()
	Handler(http.NotFoundHandler()).ServeHTTP(reply, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
	return reply
}

func TestEveryFileHasATypeAndAStrictPolicy(t *testing.T) {
	for path := range filesByPath() {
		reply := get(t, path)
		if reply.Code != http.StatusOK || reply.Body.Len() == 0 || reply.Header().Get("Content-Type") == "" {
			t.Errorf("%s: status %d, %d bytes, headers %v", path, reply.Code, reply.Body.Len(), reply.Header())
		}
		if policy := reply.Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s has the policy %q", path, policy)
		}
	}
}

func TestOtherPathsAreNotFound(t *testing.T) {
	for _, path := range []string{"/playground/", "/playground/index.html", "/playground/absent.js", "/main.js"} {
		if code := get(t, path).Code; code != http.StatusNotFound {
			t.Errorf("%s: status %d", path, code)
		}
	}
}

func TestEveryFileIsUsedAndEveryUsedFileIsThere(t *testing.T) {
	reference := regexp.MustCompile(`['"](?:\./|playground/)(\w+\.\w+)['"]`)
	files, used := filesByPath(), map[string]bool{"/": true}
	for _, f := range files {
		for _, match := range reference.FindAllSubmatch(f.content, -1) {
			path := "/playground/" + string(match[1])
			if used[path] = true; files[path].content == nil {
				t.Errorf("%s refers to %s, which is not served", f.name, path)
			}
		}
	}
	for path := range files {
		if !used[path] {
			t.Errorf("nothing refers to %s", path)
		}
	}
}

func TestTheEditorsOfAnExampleMeanWhatItsFileMeans(t *testing.T) {
	var listed []struct{ Texts map[string]string }
	if err := json.Unmarshal(get(t, "/playground/examples.json").Body.Bytes(), &listed); err != nil || len(listed) != len(examples.All()) {
		t.Fatalf("the menu has %d examples: %v", len(listed), err)
	}
	for i, example := range examples.All() {
		whole := parse(t, example.Body)
		if len(listed[i].Texts) != whole.Len() {
			t.Errorf("%s has %d fields, but %d texts", example.Name, whole.Len(), len(listed[i].Texts))
		}
		for field, text := range listed[i].Texts {
			if field == "target" && text == whole.Get("targetText").Str() {
				continue
			}
			if got := parse(t, text); !document.Equal(got, whole.Get(field)) {
				t.Errorf("%s: %s is %s, want %s", example.Name, field, got, whole.Get(field))
			}
		}
	}
}
