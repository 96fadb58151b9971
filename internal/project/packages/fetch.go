package packages

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/Masterminds/semver/v3"
	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"

	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

const (
	timePerPackage = 10 * time.Minute
	mostPackages   = 1000 // a registry could make up dependencies for ever
)

// Fetched is the outcome for one package.
type Fetched struct {
	Package
	Digest      string
	Definitions int
	Err         error

	dependencies []Package
}

// Fetch downloads what the cache lacks of some packages and of those that they depend on. It logs in as Docker would.
func Fetch(ctx context.Context, reader *workspace.Reader, named []Package) ([]Fetched, error) {
	c, err := openCache(reader)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(c.nameFile(Package{})), 0o755); err != nil {
		return nil, err
	}
	var all []Fetched
	visit(named, func(level []Package) (next []Package) {
		if len(all)+len(level) > mostPackages {
			err = fmt.Errorf("with their dependencies, there are more than %d packages", mostPackages)
			return nil
		}
		for _, fetched := range workspace.Map(reader.Progress, "fetching", level, func(p Package) Fetched {
			fetched := Fetched{Package: p}
			fetched.Err = c.fetch(ctx, &fetched)
			return fetched
		}) {
			all = append(all, fetched)
			next = append(next, fetched.dependencies...)
		}
		return next
	})
	return all, err
}

func (c cache) fetch(ctx context.Context, fetched *Fetched) error {
	ctx, cancel := context.WithTimeout(ctx, timePerPackage)
	defer cancel()
	options := []remote.Option{remote.WithContext(ctx), remote.WithAuthFromKeychain(authn.DefaultKeychain)}
	reference, err := resolve(fetched.Package, options)
	if err != nil {
		return err
	}
	fetched.Digest = reference.DigestStr()
	found, err := c.read(fetched.Digest)
	if err != nil {
		if err := c.download(reference, options); err != nil {
			return err
		}
		if found, err = c.read(fetched.Digest); err != nil {
			return err
		}
	}
	fetched.Definitions = len(found.definitions)
	fetched.dependencies = found.dependencies
	return files.Write(c.nameFile(fetched.Package), fetched.Digest, 0o666)
}

// resolve finds the digest, by which all else is then asked for and checked.
func resolve(p Package, options []remote.Option) (name.Digest, error) {
	repository, err := name.NewRepository(p.Repository)
	if err != nil {
		return name.Digest{}, err
	}
	if digest, err := v1.NewHash(p.Version); err == nil {
		return repository.Digest(digest.String()), nil
	}
	tag := p.Version
	if p.isRange {
		if tag, err = highestTag(repository, p.Version, options); err != nil {
			return name.Digest{}, err
		}
	}
	reference, err := name.NewTag(p.Repository + ":" + tag)
	if err != nil {
		return name.Digest{}, err
	}
	manifest, err := remote.Get(reference, options...)
	if err != nil {
		return name.Digest{}, err
	}
	return repository.Digest(manifest.Digest.String()), nil
}

// highestTag picks the version that Crossplane would install for a dependency.
func highestTag(repository name.Repository, versions string, options []remote.Option) (string, error) {
	constraint, err := semver.NewConstraint(versions)
	if err != nil {
		return "", err
	}
	tags, err := remote.List(repository, options...)
	if err != nil {
		return "", err
	}
	var highest *semver.Version
	for _, tag := range tags {
		version, err := semver.NewVersion(tag)
		if err == nil && constraint.Check(version) && (highest == nil || version.GreaterThan(highest)) {
			highest = version
		}
	}
	if highest == nil {
		return "", errors.New("no tag fits that version")
	}
	return highest.Original(), nil
}
