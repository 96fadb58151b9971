package main

import (
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/validate"
)

// The end-to-end tests unpack the real images and run them.

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWhatIsPushedIsWhatIsArchived(t *testing.T) {
	t.Setenv("DOCKER_CONFIG", t.TempDir())
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	c := command{
		Programs: t.TempDir(),
		Version:  "v1.2.3",
		Out:      t.TempDir(),
		Push:     server.Listener.Addr().String() + "/owner",
		Arches:   []string{"amd64", "arm64"},
	}
	for _, arch := range c.Arches {
		check(t, os.Mkdir(filepath.Join(c.Programs, arch), 0o700))
		for _, r := range recipes {
			check(t, os.WriteFile(filepath.Join(c.Programs, arch, r.program), []byte(r.program+" for "+arch), 0o600))
		}
	}
	check(t, c.Run())

	for _, r := range recipes {
		tag, err := name.NewTag(c.Push + "/" + r.name + ":v1.2.3")
		check(t, err)
		for _, arch := range c.Arches {
			pushed, err := remote.Image(tag, remote.WithPlatform(v1.Platform{OS: "linux", Architecture: arch}))
			check(t, err)
			check(t, validate.Image(pushed))
			archived, err := tarball.ImageFromPath(filepath.Join(c.Out, r.name+"-v1.2.3-linux-"+arch+".oci.tar"), nil)
			check(t, err)
			rebuilt, err := r.build(filepath.Join(c.Programs, arch), arch, c.Version)
			check(t, err)
			if id := imageID(t, pushed); id != imageID(t, archived) || id != imageID(t, rebuilt) {
				t.Errorf("%s for %s differs between the registry, the archive and a second build", r.name, arch)
			}
		}
	}
}

func imageID(t *testing.T, image v1.Image) v1.Hash {
	t.Helper()
	id, err := image.ConfigName()
	check(t, err)
	return id
}
