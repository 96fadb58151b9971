package main

import (
	"archive/tar"
	"bytes"
	"io"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

type layer struct {
	files       []file
	annotations map[string]string
}

// file is a folder if its name ends in a slash.
type file struct {
	name       string
	content    []byte
	executable bool
}

func appendLayers(image v1.Image, layers []layer) (v1.Image, error) {
	var additions []mutate.Addendum
	for _, l := range layers {
		var packed bytes.Buffer
		if err := writeTar(&packed, l.files); err != nil {
			return nil, err
		}
		open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(packed.Bytes())), nil }
		compressed, err := tarball.LayerFromOpener(open, tarball.WithMediaType(types.OCILayer))
		if err != nil {
			return nil, err
		}
		additions = append(additions, mutate.Addendum{Layer: compressed, Annotations: l.annotations})
	}
	return mutate.Append(image, additions...)
}

// writeTar gives every file to root, and none a date.
func writeTar(out io.Writer, files []file) error {
	archive := tar.NewWriter(out)
	for _, f := range files {
		header := &tar.Header{Name: f.name, Size: int64(len(f.content)), Mode: 0o644}
		if f.executable || strings.HasSuffix(f.name, "/") {
			header.Mode = 0o755
		}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		if _, err := archive.Write(f.content); err != nil {
			return err
		}
	}
	return archive.Close()
}
