package main

import (
	_ "embed"
	"encoding/pem"
	"os"
	"path/filepath"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/types"
	"golang.org/x/crypto/x509roots/fallback/bundle"
)

// kpt and kustomize run a function as the user nobody, whom the runtime looks up in these files.
var (
	//go:embed etc/passwd
	passwd []byte
	//go:embed etc/group
	group []byte
)

//go:embed package.yaml
var functionPackage []byte

// recipe says what an image holds and how it starts.
type recipe struct {
	name    string
	program string // the name of its folder in cmd
	config  v1.Config
	// crossplanePackage is the package.yaml that makes the image a Crossplane package.
	crossplanePackage []byte
}

var recipes = []recipe{
	{
		name:    "patchbay",
		program: "server",
		config: v1.Config{
			Entrypoint:   []string{"/patchbay-server"},
			Env:          []string{"PATCHBAY_ADDR=:8080"},
			ExposedPorts: map[string]struct{}{"8080/tcp": {}},
		},
	},
	{
		name:    "patchbay-fn",
		program: "patchbay",
		config:  v1.Config{Entrypoint: []string{"/patchbay", "fn"}},
	},
	{
		name:    "function-patchbay",
		program: "function",
		config: v1.Config{
			Entrypoint:   []string{"/function"},
			ExposedPorts: map[string]struct{}{"9443/tcp": {}},
		},
		crossplanePackage: functionPackage,
	},
}

// build gives the same bytes for the same programs.
func (r recipe) build(programs, arch, version string) (v1.Image, error) {
	program, err := os.ReadFile(filepath.Join(programs, r.program))
	if err != nil {
		return nil, err
	}
	config := r.config
	config.User = "65532:65532"
	config.Labels = map[string]string{
		"org.opencontainers.image.source":  "https://github.com/patchbay-dev/patchbay",
		"org.opencontainers.image.version": version,
	}
	image := mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON)
	image, err = mutate.ConfigFile(image, &v1.ConfigFile{OS: "linux", Architecture: arch, Config: config, RootFS: v1.RootFS{Type: "layers"}})
	if err != nil {
		return nil, err
	}

	layers := []layer{
		{files: []file{
			{name: "etc/"},
			{name: "etc/passwd", content: passwd},
			{name: "etc/group", content: group},
			{name: "etc/ssl/"},
			{name: "etc/ssl/certs/"},
			{name: "etc/ssl/certs/ca-certificates.crt", content: publicAuthorities()},
		}},
		{files: []file{{name: config.Entrypoint[0][1:], content: program, executable: true}}},
	}
	if r.crossplanePackage != nil {
		layers = append(layers, layer{
			files:       []file{{name: "package.yaml", content: r.crossplanePackage}},
			annotations: map[string]string{"io.crossplane.xpkg": "base"},
		})
	}
	return appendLayers(image, layers)
}

// publicAuthorities are for a collector that is reached over TLS. They come from Go's copy of Mozilla's
// list and not from the building machine, which may trust private ones.
func publicAuthorities() []byte {
	var text []byte
	for root := range bundle.Roots() {
		if root.Constraint == nil { // PEM cannot hold a constraint
			text = append(text, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Certificate})...)
		}
	}
	return text
}
