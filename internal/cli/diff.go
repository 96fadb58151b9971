package cli

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/project/diff"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

type diffCommand struct {
	Old string `arg:"" help:"The folder of the old version. With --base, the folder in the work tree."`
	New string `arg:"" optional:"" help:"The folder of the new version."`

	Base   string   `placeholder:"GIT_REF" help:"Read the old version from git, at the merge base of this revision and HEAD."`
	XRs    []string `name:"xrs" sep:"none" placeholder:"FILE" help:"More XRs or claims to compare, such as kubectl prints."`
	Output string   `short:"o" enum:"text,markdown,json" default:"text" placeholder:"FORMAT" help:"text, markdown or json."`
	FailOn []string `enum:"create,update,delete,replace,breaking,unchecked,any" placeholder:"KIND" help:"Exit 1 on a change that is unchecked or of these kinds: create, update, delete, replace, breaking or any."`

	Project projectFlags `embed:""`
}

func (*diffCommand) Help() string {
	return `Renders the same XRs under two versions of a project. Prints the verdict, and then each change with the line
that caused it. A folder stands for all below it.

Examples:

  patchbay diff . --base origin/main --fail-on delete,replace,breaking
  patchbay diff old/ new/ --explore --output markdown
  kubectl get composite -o yaml | patchbay diff . --base HEAD --xrs -`
}

// Validate is called by kong.
func (c *diffCommand) Validate() error { return bind.CheckFlags(c) }

func (c *diffCommand) Run(s *session) error {
	if (c.Base == "") == (c.New == "") {
		return misusef("give either two folders, or one folder and --base")
	}
	if err := c.Project.Findings.useSettings(s, &c.Project.Outside.TemplateDirs, cmp.Or(c.New, c.Old)); err != nil {
		return err
	}
	differ, err := c.read(s)
	if differ.Old != nil {
		defer differ.Old.Close()
	}
	if err != nil {
		return err
	}
	stop, err := c.Project.Outside.connect(s, nil)
	if err != nil {
		return err
	}
	defer stop()

	defer runtime.KeepAlive(ballastFor(differ.New.Project))
	differ.Config = s.config
	report := differ.Compare(context.Background())
	if err := c.Project.Findings.acceptChanges(s, report); err != nil {
		return err
	}
	switch c.Output {
	case "json":
		s.stdout.document(s.toJSON(diffJSON(report)))
		printDiffNotes(s.stderr, report)
	case "markdown":
		s.stdout.document([]byte(diffMarkdown(report)))
	default:
		printDiffText(s.stdout, report)
	}
	return c.checkFailOn(report)
}

func (c *diffCommand) read(s *session) (differ *diff.Differ, err error) {
	differ = &diff.Differ{Progress: s.files.Progress, Explore: c.Project.exploration(), ExploreAll: c.Project.Explore}
	s.files.Leniency = new(workspace.Leniency)
	if differ.New, err = diff.Read(s.files, cmp.Or(c.New, c.Old)); err != nil {
		return differ, err
	}
	// A Composition in a file that does not parse would look deleted.
	if err := s.refuseBrokenFiles(differ.New.Project); err != nil {
		return differ, err
	}
	if differ.Old, err = c.readOld(s, differ.New); err != nil {
		return differ, err
	}
	if differ.Old.IsEmpty() && differ.New.IsEmpty() {
		return differ, errors.New("there is nothing to compare: neither version holds a Composition")
	}
	if differ.XRs, err = s.files.Resources(c.XRs...); err != nil {
		return differ, err
	}
	return differ, c.Project.configure(s, differ.Old.Project, differ.New.Project)
}

func (c *diffCommand) readOld(s *session, newer *diff.Version) (*diff.Version, error) {
	if c.Base == "" {
		return diff.Read(s.files, c.Old)
	}
	given := slices.Concat(c.Project.CRDs, c.Project.Findings.listedCRDs)
	for _, mount := range c.Project.Outside.TemplateDirs {
		_, folder := files.SplitMount(mount)
		given = append(given, folder)
	}
	old, err := newer.ReadBase(context.Background(), s.files, c.Base, given)
	if err != nil {
		return nil, misusef("--base: %w", err)
	}
	return old, nil
}

func (c *diffCommand) checkFailOn(report *diff.Report) error {
	isFatal := func(change diff.Change) bool {
		return change.Kind == diff.Unchecked || slices.Contains(c.FailOn, "any") || slices.Contains(c.FailOn, string(change.Kind))
	}
	if len(c.FailOn) > 0 && slices.ContainsFunc(report.Changes, isFatal) {
		return errReported
	}
	return nil
}
