package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/packages"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

type fetchCommand struct {
	Paths []string `arg:"" name:"path" sep:"none" help:"Folders and files of a project. A folder stands for all below it."`
}

func (*fetchCommand) Help() string {
	return `Finds the Provider and Configuration packages that a project installs or depends on, and keeps their CRDs and XRDs
in your cache folder, where lint, test, diff and render find them. It uses your docker login.

Example:

  patchbay fetch . && patchbay lint ./... --require-schemas`
}

func (c *fetchCommand) Run(s *session) error {
	if _, err := s.readSettings(c.Paths...); err != nil {
		return err
	}
	var paths []string
	for _, path := range c.Paths {
		paths = append(paths, files.AllBelow(path))
	}
	s.files.Leniency = new(workspace.Leniency)
	p, err := project.Load(s.files, paths...)
	if err != nil {
		return err
	}
	if len(p.Packages()) == 0 {
		return errors.New("there is nothing to fetch: no file holds a Provider, a Configuration, or a dependsOn that names one")
	}
	all, err := packages.Fetch(context.Background(), s.files, p.Packages())
	for _, fetched := range all {
		if fetched.Err != nil {
			place := workspace.Place{File: fetched.File}
			s.stderr.line(bold.of(place.String()+": "), red.of(fmt.Sprintf("cannot fetch %s: %v", fetched.Package, fetched.Err)))
			err = cmp.Or(err, errReported)
			continue
		}
		s.stdout.line(plain.of(fmt.Sprintf("%s: %s ", fetched.Package, spelling.Count(fetched.Definitions, "definition"))), faint.of(fetched.Digest))
	}
	return err
}
