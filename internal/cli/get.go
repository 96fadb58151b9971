package cli

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

type getCommand struct {
	Path  string   `arg:"" help:"A field path, which may have wildcards and selectors."`
	Files []string `arg:"" name:"file" sep:"none" help:"A file, a folder or DIR/..."`

	Select     []string    `sep:"none" placeholder:"KEY=VALUE,..." help:"Read only the documents that one of these fits, as for patch."`
	WholeLists bool        `help:"Read a List itself, and not each of its items."`
	Narrow     narrowFlags `embed:""`
}

func (*getCommand) Help() string {
	return `Prints each value on a line of its own: a scalar as it is written, without quotes, and anything else as JSON.
Exits 1 if there is none.

Examples:

  patchbay get image.tag values.yaml
  patchbay get 'spec.template.spec.containers[*].image' apps/... --select kind=Deployment
  patchbay get log.level config.yaml --within 'data[settings.json]'`
}

// getRun is the state of a get command while it goes through its files.
type getRun struct {
	*session
	compiled *patch.Patch
	origins  workspace.Origins
	tally    patch.Tally
	values   []document.Value
	hints    fault.Diagnostics // worth telling only if nothing is found
}

func (c *getCommand) Run(s *session) error {
	g := &getRun{session: s, origins: workspace.Origins{}}
	if err := g.compile(c); err != nil {
		return err
	}
	found, err := s.files.Find(c.Files...)
	if err != nil {
		return err
	}
	for _, name := range files.Distinct(found.Files) {
		if err := g.read(name); err != nil {
			return err
		}
	}
	if len(g.values) == 0 {
		return g.explainNothing(c.Path)
	}
	for _, v := range g.values {
		g.print(v)
	}
	return nil
}

func (g *getRun) compile(c *getCommand) (err error) {
	request := service.PatchRequest{WholeLists: c.WholeLists}
	keep := func(v document.Value) { g.values = append(g.values, v) }
	if request.Assignments, err = c.Narrow.narrow([]engine.Assignment{{Edit: engine.Get, Path: c.Path, Found: keep}}); err != nil {
		return err
	}
	if request.Select, err = parseSelectors(c.Select, g.origins); err != nil {
		return err
	}
	g.origins.Use("/set/0", workspace.Flag("get "+c.Path))
	if g.compiled, err = g.service.CompilePatch(context.Background(), request, service.Options{}); err != nil {
		return outcome{printer: g.stderr, origins: g.origins}.fail(err)
	}
	return nil
}

func (g *getRun) read(name string) error {
	file, err := g.files.Open(name)
	if err != nil {
		return err
	}
	call := g.service.NewCall(context.Background(), service.Documents{}, service.Options{})
	call.Tally = &g.tally
	text, err := g.compiled.Open(call.Budget, file.Text, file.Format)
	if err != nil {
		return &workspace.FileError{Name: file.Name, Cause: err}
	}
	call.Trace = g.compiled.NewTrace(trace.Options{Level: trace.None}, call.Budget.Limits, len(text.Items))
	if _, err := g.compiled.RunOnText(call, text); err != nil {
		o := outcome{printer: g.stderr, origins: maps.Clone(g.origins), subject: file.Name}
		o.origins.UseText(file, text)
		return o.fail(err)
	}
	for _, hint := range call.Trace.Diagnostics.All() {
		g.hints.Add(hint)
	}
	return nil
}

func (g *getRun) explainNothing(path string) error {
	misses, err := g.compiled.Conclude(&g.tally)
	if err != nil {
		return err
	}
	outcome{printer: g.stderr, origins: g.origins}.say(slices.Concat(g.hints.All(), misses)...)
	return fault.Failed("no document has %s", path)
}

func (g *getRun) print(v document.Value) {
	text := v.Spelling()
	if v.IsContainer() {
		text = v.String()
	} else if v.Tag() != "" {
		text = v.Tag() + " " + text
	}
	if !g.stdout.terminal {
		g.stdout.text(text + "\n")
		return
	}
	for line := range strings.SplitSeq(text, "\n") {
		g.stdout.line(plain.of(line))
	}
}
