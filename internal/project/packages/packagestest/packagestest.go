// Package packagestest makes Crossplane packages for tests.
package packagestest

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"testing"
	"testing/fstest"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

// UseEmptyHome gives a test a folder that stands for the user's cache and Docker configuration, and returns it.
func UseEmptyHome(t *testing.T) string {
	home := t.TempDir()
	for _, variable := range []string{"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "LocalAppData", "DOCKER_CONFIG"} {
		t.Setenv(variable, home)
	}
	return home
}

// Image has a layer with a program, and one with a package.yaml, which may be marked as the package's.
func Image(t *testing.T, marked bool, packageYAML string) v1.Image {
	t.Helper()
	base := mutate.Addendum{Layer: layer(t, "package.yaml", packageYAML)}
	if marked {
		base.Annotations = map[string]string{"io.crossplane.xpkg": "base"}
	}
	image, err := mutate.Append(empty.Image, mutate.Addendum{Layer: layer(t, "provider", "a program")}, base)
	if err != nil {
		t.Fatal(err)
	}
	return image
}

func layer(t *testing.T, name, text string) v1.Layer {
	t.Helper()
	var content bytes.Buffer
	archive := tar.NewWriter(&content)
	writeErr := errors.Join(archive.AddFS(fstest.MapFS{name: {Data: []byte(text)}}), archive.Close())
	layer, err := tarball.LayerFromOpener(func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content.Bytes())), nil })
	if err := errors.Join(writeErr, err); err != nil {
		t.Fatal(err)
	}
	return layer
}
