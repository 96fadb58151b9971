package cli

import (
	"context"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

type schemaFlags struct {
	SourceSchema string `placeholder:"FILE" help:"A JSON Schema, CRD or XRD for the source; api.yaml#operationId or FILE#/pointer; or the word kubernetes."`
	TargetSchema string `placeholder:"FILE" help:"A JSON Schema, CRD or XRD for the target; api.yaml#operationId or FILE#/pointer; or the word kubernetes."`
}

type patchCommand struct {
	Target       []string `sep:"none" placeholder:"PATH" help:"A file, a folder or DIR/... to patch; {} if left out."`
	MoreTargets  []string `arg:"" optional:"" name:"path" sep:"none" help:"More targets, such as a shell's glob gives."`
	Select       []string `sep:"none" placeholder:"KEY=VALUE,..." help:"Patch only the documents that one of these fits. The keys are apiVersion, kind, name, namespace and labels.NAME."`
	WholeLists   bool     `help:"Patch a List itself, and not each of its items."`
	AllowNoMatch bool     `help:"Go on if a --select, --where or --within fits nothing."`

	Spec        string      `group:"Steps" placeholder:"FILE" help:"The steps: a list, {patches, patchSets}, or a Spec."`
	Edits       editFlags   `group:"Steps" embed:""`
	Narrow      narrowFlags `group:"Steps" embed:""`
	Source      string      `group:"Steps" placeholder:"FILE" xor:"source" help:"The document that steps read from."`
	Sources     string      `group:"Steps" placeholder:"FILE" xor:"source,mode" help:"Run once for each source of a stream, and print the results that succeed."`
	Environment string      `group:"Steps" placeholder:"FILE" help:"The environment."`

	Schemas     schemaFlags `group:"Checks" embed:""`
	Transitions bool        `group:"Checks" help:"Also run a CRD's oldSelf rules, with the target as it was for the old object."`
	AllowWrite  []string    `group:"Checks" sep:"none" placeholder:"PATH" help:"Fail if a step changes the target anywhere but at or below such a path."`
	DenyWrite   []string    `group:"Checks" sep:"none" placeholder:"PATH" help:"Fail if a step changes the target at or below such a path."`

	InPlace bool     `group:"Result" short:"i" xor:"mode" help:"Change the files, if every one can be patched."`
	Diff    bool     `group:"Result" xor:"mode" help:"Print a diff of the files, which git apply takes."`
	Check   bool     `group:"Result" xor:"mode" help:"Name the files that would change, and exit 1 if there are any."`
	Aliases string   `group:"Result" enum:"keep,follow" default:"keep" placeholder:"keep|follow" help:"Whether YAML aliases keep their value when their anchor changes, or follow it."`
	Print   string   `group:"Result" enum:"target,source,environment" default:"target" placeholder:"DOCUMENT" help:"What to print: target, source or environment."`
	Output  string   `group:"Result" short:"o" enum:"yaml,json," default:"" placeholder:"FORMAT" help:"yaml or json; that of the document's file if left out."`
	Redact  []string `group:"Result" sep:"none" placeholder:"PATH" help:"Hide the values at this field path in explanations and messages."`
	Explain bool     `group:"Result" help:"Say on standard error what each step did, and why one was skipped."`

	edits []editFlag
}

func (*patchCommand) Help() string {
	return `Changes only the bytes that are meant: comments, blank lines and quoting stay as they are.
The edits run after the spec's steps, in the order typed.

Examples:

  patchbay patch --target apps/... --select kind=Deployment --set metadata.labels.team=pay --diff
  patchbay patch --target values.yaml --where repository=shop/web --set tag=1.10 --in-place
  patchbay patch values.yaml --unset image.pullPolicy --rename db=database --append args=-v -i
  patchbay patch prod.yaml --source staging.yaml --copy image.tag -i
  patchbay patch values-2.0.yaml --merge my-values.yaml --base values-1.0.yaml
  patchbay patch --source xr.yaml --target bucket.yaml --spec patches.yaml --explain
  helm template shop ./chart | patchbay patch --target - --spec overrides.yaml`
}

func (c *patchCommand) targets() []string { return slices.Concat(c.Target, c.MoreTargets) }

func (c *patchCommand) Run(s *session, line *kong.Context) error {
	c.edits = c.Edits.inOrder(line)
	if err := c.checkFlags(); err != nil {
		return err
	}
	if err := c.Edits.readMerge(c.edits, s.files); err != nil {
		return err
	}
	if c.Diff && c.Output != "" {
		s.stderr.tell(unplaced(fault.SeverityInfo, "--output has no effect on --diff"))
	}
	origins := workspace.Origins{}
	request, err := c.request(s, origins)
	if err != nil {
		return err
	}
	if c.Sources != "" {
		return c.patchFromSources(s, request.Shareable(), origins)
	}
	if len(c.targets()) == 0 {
		return c.patchEmptyTarget(s, request, origins)
	}
	return c.patchFiles(s, request.Shareable(), origins)
}

func (c *patchCommand) checkFlags() error {
	targets := c.targets()
	switch {
	case c.Spec == "" && len(c.edits) == 0:
		return misusef("there is nothing to do: give --spec FILE, or an edit such as --set PATH=VALUE")
	case len(c.edits) == 0 && (len(c.Narrow.Where) > 0 || c.Narrow.Within != nil):
		return misusef("--where and --within apply to each edit such as --set, and there is none; a step of a spec has its own")
	case len(targets) == 0 && (c.InPlace || c.Check || len(c.Select) > 0):
		return misusef("--in-place, --check and --select need a --target")
	case c.Sources != "" && (len(targets) > 1 || c.Print != "target"):
		return misusef("--sources prints a result for each source, from at most one target")
	case c.InPlace && slices.Contains(targets, "-"):
		return misusef("--in-place cannot change standard input")
	case (c.InPlace || c.Check) && (c.Output != "" || c.Print != "target"):
		return misusef("--in-place and --check print no document, so --output and --print have no use")
	case c.Print != "target" && (len(targets) > 1 || slices.ContainsFunc(targets, files.IsFolder)):
		return misusef("--print %s needs one target, since each is patched from the same %[1]s", c.Print)
	default:
		return nil
	}
}

// patchEmptyTarget runs the steps with no target file, which starts the target as {}.
func (c *patchCommand) patchEmptyTarget(s *session, request service.PatchRequest, origins workspace.Origins) error {
	o := outcome{printer: s.stderr, origins: origins}
	result, err := s.service.Patch(context.Background(), request, c.options(s))
	c.explain(o, result, err)
	if err != nil {
		return o.fail(err)
	}
	if err := c.checkIdleFlags(result.Trace.Diagnostics.Warnings()); err != nil {
		return o.fail(err)
	}
	o.warn(result.Trace)
	return c.printDocument(s, origins, result)
}

func (c *patchCommand) options(s *session) service.Options {
	return service.Options{Strict: s.strict, Transitions: c.Transitions}
}

func (c *patchCommand) explain(o outcome, result *patch.Result, err error) {
	switch {
	case !c.Explain:
	case err != nil:
		o.explainFailure(err, patchRoles)
	default:
		o.explain(result.Trace, patchRoles)
	}
}

// printDocument prints the source or the environment as the steps left it, or a target that came from no file.
func (c *patchCommand) printDocument(s *session, origins workspace.Origins, result *patch.Result) error {
	after := map[string]document.Value{"target": result.Target, "source": result.Source, "environment": result.Environment}[c.Print]
	before := origins["/"+c.Print]
	if before.Exists() && before.Pointer == "" { // and so not a part of a Spec
		edited, err := s.files.Edit(before, after.Or(before.Value))
		if err != nil {
			return err
		}
		output := c.newOutput(s, false)
		defer output.spool.Close()
		if err := output.add(edited, stream.Piece{IsLast: true}); err != nil {
			return err
		}
		return output.release()
	}

	unchanged := before.Or(document.NewObject())
	if c.Diff {
		return s.printDiff(c.Print, unchanged, after.Or(unchanged))
	}
	return s.printValues(&yamlStream{out: s.stdout}, []document.Value{after.Or(unchanged)}, formats[c.Output])
}
