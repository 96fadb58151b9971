package remote

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

const (
	// Docker may have to pull an image first. It ends at once if it cannot.
	pullTime   = 10 * time.Minute
	removeTime = 30 * time.Second
)

// startContainers adds the functions that have no address yet to the fallbacks.
func (f LocalFlags) startContainers(owner *Functions, fallbacks map[string]pipeline.Compiler, recordings Files) error {
	if !f.Start {
		return nil
	}
	images := map[string]string{}
	packageNames := pipeline.PackageNames(f.NotBuiltIn)
	for _, function := range f.NotBuiltIn {
		name := object.Name(function)
		image := function.Dig("spec", "package").Str()
		switch {
		case image == "" || fallbacks[name] != nil || owner.Named[name] != nil || owner.Named[packageNames.Get(name).Str()] != nil:
		case images[name] != "" && images[name] != image:
			return fmt.Errorf("--start-functions: function %s is both %s and %s; --exclude one of them", name, images[name], image)
		default:
			images[name] = image
		}
	}
	for _, name := range slices.Sorted(maps.Keys(images)) {
		started, err := f.startContainer(images[name])
		if err != nil {
			return fmt.Errorf("--start-functions: function %s: %w", name, err)
		}
		owner.closers = append(owner.closers, started.stop)
		fallbacks[name] = f.compilerFor(started, recordings)
	}
	return nil
}

// startContainer runs a function's image with its port on loopback, and waits until the function answers there.
func (f Flags) startContainer(image string) (*program, error) {
	if strings.HasPrefix(image, "-") { // the name comes from a file
		return nil, fmt.Errorf("%q is not the name of an image", image)
	}
	p, err := f.newProgram()
	if err != nil {
		return nil, err
	}
	name := "patchbay-" + strings.ToLower(rand.Text())
	p.cleanUp = func() { // killing the docker command would leave the container running
		ctx, cancel := context.WithTimeout(context.Background(), removeTime)
		defer cancel()
		_ = exec.CommandContext(ctx, "docker", "rm", "--force", name).Run() // it fails if the container is gone
	}
	return p, p.run(pullTime+f.Timeout, "docker", "run", "--rm", "--name", name, "--publish", p.address+":9443",
		"--cap-drop", "ALL", "--security-opt", "no-new-privileges", image, "--insecure")
}
