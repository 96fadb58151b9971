package packages

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// The cache has a folder for each digest, which never changes, with a file for each definition and an index of
// them. In names, a file for each package as a project names it holds the digest that it last led to.
const indexFile = "index.json"

type cache struct {
	folder string
	reader *workspace.Reader
}

func openCache(reader *workspace.Reader) (cache, error) {
	folder, err := os.UserCacheDir()
	return cache{folder: filepath.Join(folder, "patchbay", "packages"), reader: reader.Within(nil)}, err
}

func (c cache) nameFile(p Package) string {
	return filepath.Join(c.folder, "names", fmt.Sprintf("%x", sha256.Sum256([]byte(p.String()))))
}

func (c cache) folderOf(digest string) string {
	return filepath.Join(c.folder, strings.ReplaceAll(digest, ":", "-"))
}

// contents is what the cache has of a package.
type contents struct {
	definitions  []workspace.Document // each only a header, until its Whole is asked for
	dependencies []Package
}

func (c cache) read(digest string) (contents, error) {
	index, err := c.reader.One(filepath.Join(c.folderOf(digest), indexFile))
	found := contents{dependencies: dependencies(index.Get("dependsOn"))}
	for _, header := range index.Get("definitions").Items() {
		name := filepath.Join(c.folderOf(digest), object.Name(header)+".yaml")
		found.definitions = append(found.definitions, c.reader.Deferred(name, header))
	}
	return found, err
}

// Definitions returns the CRDs and XRDs of some packages and of what those depend on, the nearest first.
// A package that has not been fetched has none.
func Definitions(reader *workspace.Reader, named []Package) (definitions []workspace.Document) {
	c, err := openCache(reader)
	if err != nil {
		return nil
	}
	visit(named, func(level []Package) (next []Package) {
		for _, p := range level {
			found := c.lookUp(p)
			definitions = append(definitions, found.definitions...)
			next = append(next, found.dependencies...)
		}
		return next
	})
	return definitions
}

func (c cache) lookUp(p Package) contents {
	digest, err := os.ReadFile(c.nameFile(p))
	if err != nil {
		return contents{}
	}
	found, _ := c.read(string(digest)) // Fetch mends a folder that cannot be read
	return found
}
