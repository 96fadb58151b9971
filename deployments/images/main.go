// Command images packs built programs as container images, with no container tool. `make images` runs it.
// It is a module of its own so that its libraries stay out of Patchbay's dependencies.
package main

import (
	"fmt"
	"path/filepath"

	"github.com/alecthomas/kong"
	v1 "github.com/google/go-containerregistry/pkg/v1"
)

type command struct {
	Programs string   `required:"" type:"existingdir" help:"Holds a folder of static Linux programs for each architecture."`
	Version  string   `required:""                    help:"The images' tag."`
	Out      string   `required:"" type:"existingdir" help:"Gets an archive for each image and architecture."`
	Push     string   `placeholder:"REGISTRY/OWNER"   help:"Also publish each image there, for all architectures under one tag."`
	Arches   []string `arg:""                         help:"Architectures, as Go names them."`
}

func main() {
	parsed := kong.Parse(new(command))
	parsed.FatalIfErrorf(parsed.Run())
}

func (c *command) Run() error {
	for _, r := range recipes {
		if err := c.make(r); err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
	}
	return nil
}

func (c *command) make(r recipe) error {
	var images []v1.Image
	for _, arch := range c.Arches {
		image, err := r.build(filepath.Join(c.Programs, arch), arch, c.Version)
		if err != nil {
			return err
		}
		archive := filepath.Join(c.Out, fmt.Sprintf("%s-%s-linux-%s.oci.tar", r.name, c.Version, arch))
		// kpt takes a name with no slash for one in its own catalog.
		if err := writeArchive(archive, image, "localhost/"+r.name+":"+c.Version); err != nil {
			return err
		}
		fmt.Println(archive)
		images = append(images, image)
	}
	if c.Push == "" {
		return nil
	}
	reference := c.Push + "/" + r.name + ":" + c.Version
	fmt.Println(reference)
	return push(reference, images)
}
