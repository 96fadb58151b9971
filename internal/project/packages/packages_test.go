package packages_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"

	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/project/packages"
	"github.com/patchbay-dev/patchbay/internal/project/packages/packagestest"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// privateRegistry asks for a password, which the user's Docker configuration has.
type privateRegistry struct {
	host    string
	blobs   atomic.Int32 // that were downloaded
	swapped []byte       // if set, it is sent for every blob
}

func startRegistry(t *testing.T) *privateRegistry {
	r := new(privateRegistry)
	store := registry.New(registry.Logger(log.New(io.Discard, "", 0)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if _, password, _ := request.BasicAuth(); password != "password" {
			w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		if request.Method == http.MethodGet && strings.Contains(request.URL.Path, "/blobs/") {
			r.blobs.Add(1)
			if r.swapped != nil {
				_, _ = io.Copy(w, bytes.NewReader(r.swapped))
				return
			}
		}
		store.ServeHTTP(w, request)
	}))
	t.Cleanup(server.Close)
	r.host = server.Listener.Addr().String()
	home := packagestest.UseEmptyHome(t)
	login := fmt.Sprintf(`{"auths": {%q: {"auth": %q}}}`, r.host, base64.StdEncoding.EncodeToString([]byte("user:password")))
	must(t, os.WriteFile(filepath.Join(home, "config.json"), []byte(login), 0o600))
	return r
}

func (r *privateRegistry) push(t *testing.T, reference string, image v1.Image) (digest string) {
	t.Helper()
	tag, err := name.NewTag(r.host + "/" + reference)
	must(t, err)
	must(t, remote.Write(tag, image, remote.WithAuth(&authn.Basic{Username: "user", Password: "password"})))
	hash, err := image.Digest()
	must(t, err)
	return hash.String()
}

func crd(kind string) string {
	return fmt.Sprintf("---\napiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: %s.example.org}\n"+
		"spec: {group: example.org, names: {kind: %s}, scope: Cluster}\n", strings.ToLower(kind), kind)
}

func newReader() *workspace.Reader { return &workspace.Reader{Limits: new(limit.Defaults())} }

func namedBy(t *testing.T, text string) []packages.Package {
	t.Helper()
	doc, err := newReader().ParseOne(workspace.NewFile("a.yaml", text))
	must(t, err)
	return packages.NamedBy(doc)
}

func provider(reference string) string {
	return `{apiVersion: pkg.crossplane.io/v1, kind: Provider, spec: {package: "` + reference + `"}}`
}

func dependent(entries string) string {
	return `{apiVersion: meta.pkg.crossplane.io/v1, kind: Configuration, spec: {dependsOn: [` + entries + "]}}\n"
}

// fetch returns the kinds that are then in the cache, and the failures.
func fetch(t *testing.T, project string) (kinds, failures string) {
	t.Helper()
	all, err := packages.Fetch(t.Context(), newReader(), namedBy(t, project))
	must(t, err)
	for _, fetched := range all {
		if fetched.Err != nil {
			failures += fetched.Err.Error()
		}
	}
	for _, header := range packages.Definitions(newReader(), namedBy(t, project)) {
		whole, err := header.Whole()
		if err != nil || whole.Dig("spec", "scope").Str() != "Cluster" {
			t.Errorf("%s is %s (%v)", object.Name(header.Value), whole.Value, err)
		}
		kinds += header.Dig("spec", "names", "kind").Str() + " "
	}
	return strings.TrimSpace(kinds), failures
}

func TestNames(t *testing.T) {
	for text, want := range map[string]string{
		provider("r.example:5000/a/b:v1"):                           "[r.example:5000/a/b v1]",
		provider("r.example/b:v1@sha256:0"):                         "[r.example/b sha256:0]",
		provider("team/b"):                                          "[xpkg.upbound.io/team/b latest]",
		strings.Replace(provider("a/b"), "Provider", "Function", 1): "[]",
		dependent(`{provider: r.example/a, version: ">=v1"}, {function: r.example/f}, {kind: Configuration, package: r.example/c, version: v2}`): "[r.example/a >=v1 r.example/c v2]",
	} {
		if got := fmt.Sprint(namedBy(t, text)); got != want {
			t.Errorf("%s names %s, want %s", text, got, want)
		}
	}
}

func TestFetch(t *testing.T) {
	r := startRegistry(t)
	onFamily := dependent(`{provider: ` + r.host + `/family, version: ">=v1.0.0 <v2.0.0"}`)
	first := r.push(t, "s3:v1", packagestest.Image(t, true, onFamily+crd("Bucket")+"---\nkind: Other\n"))
	r.push(t, "family:v1.9.0", packagestest.Image(t, true, crd("Older")))
	r.push(t, "family:v1.10.0", packagestest.Image(t, true, dependent(`{provider: `+r.host+`/s3, version: v9}`)+crd("Config")))
	r.push(t, "family:v2.0.0", packagestest.Image(t, true, crd("Newer")))
	r.push(t, "unmarked:v1", packagestest.Image(t, false, strings.ReplaceAll(crd("A")+crd("B"), "\n", "\r\n")))
	r.push(t, "climbing:v1", packagestest.Image(t, true, crd("../../A")))

	for _, c := range []struct {
		project, kinds, failure string
		blobs                   int32 // or -1 for any number
	}{
		{provider(r.host + "/s3:v1"), "Bucket Config", "", 2},
		{provider(r.host + "/s3:v1"), "Bucket Config", "", 0},
		{provider(r.host + "/s3@" + first), "Bucket Config", "", 0},
		{provider(r.host + "/unmarked:v1"), "A B", "", -1},
		{provider(r.host + "/s3:v2"), "", "MANIFEST_UNKNOWN", 0},
		{dependent(`{provider: ` + r.host + `/family, version: ">=v3"}`), "", "no tag fits", 0},
		{provider(r.host + "/climbing:v1"), "", "is not the name of a definition", 1},
	} {
		r.blobs.Store(0)
		kinds, failures := fetch(t, c.project)
		if kinds != c.kinds || !strings.Contains(failures, c.failure) || (failures == "") != (c.failure == "") || c.blobs >= 0 && r.blobs.Load() != c.blobs {
			t.Errorf("%+v: got %q from %d blobs, and %q", c, kinds, r.blobs.Load(), failures)
		}
	}

	r.push(t, "s3:v1", packagestest.Image(t, true, crd("Moved")))
	if kinds, _ := fetch(t, provider(r.host+"/s3:v1")); kinds != "Moved" {
		t.Errorf("after its tag has moved, the package has %q", kinds)
	}
}

func TestALayerThatIsNotWhatItsDigestSaysIsNotKept(t *testing.T) {
	for _, marked := range []bool{true, false} {
		r := startRegistry(t)
		r.push(t, "s3:v1", packagestest.Image(t, marked, crd("A")))
		layers, err := packagestest.Image(t, marked, crd("B")).Layers()
		must(t, err)
		other, err := layers[len(layers)-1].Compressed()
		must(t, err)
		r.swapped, err = io.ReadAll(other)
		must(t, err)

		if kinds, failures := fetch(t, provider(r.host+"/s3:v1")); kinds != "" || failures == "" {
			t.Errorf("marked %t: got %q and %q", marked, kinds, failures)
		}
	}
}
