package packages

import (
	"archive/tar"
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/skim"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// The largest providers have about a tenth of this.
const mostPackageBytes = limit.GiB

// download gives a package its folder only once the whole of it has been checked against its digest.
func (c cache) download(reference name.Digest, options []remote.Option) error {
	image, err := imageAt(reference, options)
	if err != nil {
		return err
	}
	layer, err := openBase(image)
	if err != nil {
		return err
	}
	defer layer.Close()
	text, err := findPackageFile(layer)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(c.folder, ".download-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	u := unpacking{folder: scratch, reader: c.reader}
	if err := u.unpack(text); err != nil {
		return fmt.Errorf("package.yaml: %w", err)
	}
	if _, err := io.Copy(io.Discard, layer); err != nil { // the digest is checked at the end
		return err
	}
	folder := c.folderOf(reference.DigestStr())
	if _, err := c.read(reference.DigestStr()); err == nil { // another run was quicker
		return nil
	}
	return errors.Join(os.Chmod(scratch, 0o755), os.RemoveAll(folder), os.Rename(scratch, folder))
}

// imageAt takes the only image of an index, or else the one for linux/amd64, as Crossplane does.
func imageAt(reference name.Digest, options []remote.Option) (v1.Image, error) {
	manifest, err := remote.Get(reference, options...)
	if err != nil {
		return nil, err
	}
	if index, err := manifest.ImageIndex(); err == nil {
		if listed, err := index.IndexManifest(); err == nil && len(listed.Manifests) == 1 {
			return index.Image(listed.Manifests[0].Digest)
		}
	}
	return manifest.Image()
}

// openBase returns the layer that is marked as the package's, which spares a provider's program, or else all layers as one.
func openBase(image v1.Image) (io.ReadCloser, error) {
	manifest, err := image.Manifest()
	if err != nil {
		return nil, err
	}
	for _, descriptor := range manifest.Layers {
		if descriptor.Annotations["io.crossplane.xpkg"] != "base" {
			continue
		}
		layer, err := image.LayerByDigest(descriptor.Digest)
		if err != nil {
			return nil, err
		}
		return layer.Uncompressed()
	}
	return mutate.Extract(image), nil
}

func findPackageFile(layer io.Reader) (io.Reader, error) {
	archive := tar.NewReader(layer)
	for {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil, errors.New("it has no package.yaml, and so is no Crossplane package")
		case err != nil:
			return nil, err
		case path.Join("/", header.Name) != "/package.yaml":
		case header.Size > int64(mostPackageBytes):
			return nil, fmt.Errorf("its package.yaml is larger than %s", mostPackageBytes)
		default:
			return archive, nil
		}
	}
}

// unpacking writes the definitions of a package.yaml to a folder. It holds one document at a time.
type unpacking struct {
	folder    string
	reader    *workspace.Reader
	headers   []document.Value
	dependsOn document.Value
}

func (u *unpacking) unpack(stream io.Reader) error {
	var text strings.Builder
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, int(u.reader.Limits.BodyBytes))
	for lines.Scan() {
		if line := lines.Text(); line == "---" || strings.HasPrefix(line, "--- ") {
			if err := u.add(text.String()); err != nil {
				return err
			}
			text.Reset()
		}
		text.WriteString(lines.Text() + "\n")
		if err := u.reader.Limits.CheckBody(int64(text.Len())); err != nil {
			return err
		}
	}
	if err := errors.Join(lines.Err(), u.add(text.String())); err != nil {
		return err
	}
	index := document.NewObject(document.Field("definitions", document.NewArray(u.headers...)), document.Field("dependsOn", u.dependsOn.Or(document.NewArray())))
	return os.WriteFile(filepath.Join(u.folder, indexFile), document.AppendJSON(nil, index), 0o666)
}

func (u *unpacking) add(text string) error {
	entries, err := skim.File(u.reader.Limits, "", text, document.YAML)
	if err != nil || len(entries) != 1 {
		return err
	}
	header := entries[0].Header
	if object.Group(header.Get("apiVersion").Str()) == "meta.pkg.crossplane.io" {
		meta, err := u.reader.ParseOne(workspace.NewFile("its metadata", text))
		u.dependsOn = meta.Dig("spec", "dependsOn")
		return err
	}
	if !object.IsCRD(header) && !object.IsXRD(header) {
		return nil
	}
	if len(validation.IsDNS1123Subdomain(object.Name(header))) > 0 {
		return fmt.Errorf("%.80q is not the name of a definition", object.Name(header))
	}
	u.headers = append(u.headers, header)
	return os.WriteFile(filepath.Join(u.folder, object.Name(header)+".yaml"), []byte(text), 0o666)
}
