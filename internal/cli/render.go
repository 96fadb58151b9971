package cli

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/preview"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

type renderCommand struct {
	Composite   string `arg:"" name:"xr" help:"A file of one or more XRs or claims."`
	Composition string `arg:"" help:"A file with the Composition, or a folder in which to find it and all that it needs."`
	Functions   string `arg:"" optional:"" help:"A file or folder of Functions, which say what each step calls."`

	Crossplane crossplaneFlags `embed:""`
	Outside    functionFlags   `embed:""`

	CRDs         []string `name:"crds" sep:"none" placeholder:"PATH" help:"A file or folder of the CRDs of the composed resources."`
	Compositions []string `sep:"none" placeholder:"PATH" help:"More Compositions and XRDs, to render nested XRs too."`
	Seed         string   `placeholder:"TEXT" help:"Make the random values of templates repeat."`
	Now          string   `placeholder:"TIME" help:"The clock of templates, such as 2030-01-01T00:00:00Z."`
	Settle       bool     `help:"Reconcile again until nothing changes, 10 times at most."`
	Simulate     bool     `help:"Settle, and play the provider: each resource comes back ready, with a made-up status."`
	Lenient      bool     `help:"Exit as crossplane render does, which is with 0 for most of what a cluster would refuse."`

	Explain bool     `help:"Say on standard error what each patch and function did, and what became of each resource."`
	Output  string   `enum:"yaml,json" default:"yaml" placeholder:"FORMAT" help:"yaml for a stream, or json for a List."`
	Diff    bool     `xor:"view" help:"Print a unified YAML diff from the observed resources to what the cluster would hold."`
	Why     []string `xor:"view" sep:"none" placeholder:"RESOURCE:PATH" help:"Print which patch or template line wrote a field, and what it read."`
}

func (*renderCommand) Help() string {
	return `Prints a YAML stream: each XR, and after it the resources that it composes.

Examples:

  patchbay render xr.yaml composition.yaml functions.yaml -o observed/ --xrd xrd.yaml -x
  patchbay render xr.yaml apis/... --why bucket:spec.forProvider.region
  patchbay render xr.yaml composition.yaml --function function-kcl=localhost:9443 --record recordings/
  patchbay render all-xrs.yaml composition.yaml -o all-resources.yaml --crds crds/ --diff`
}

var errRefused = errors.New("a cluster would refuse this; pass --lenient to exit 0 all the same")

// rendering is a render command under way.
type rendering struct {
	*renderCommand
	*session
	renderInputs
	questions []project.Question

	listed              []document.Value // for --output json
	toldOfManagedFields bool
}

// Validate is called by kong.
func (c *renderCommand) Validate() error { return bind.CheckFlags(c) }

func (c *renderCommand) Run(s *session) error {
	r := rendering{renderCommand: c, session: s}
	if err := r.checkFlags(); err != nil {
		return err
	}
	if c.Crossplane.Timeout > 0 {
		s.service.Limits().Duration = c.Crossplane.Timeout
	}
	if err := r.read(); err != nil {
		return err
	}
	stop, err := c.Outside.connect(s, r.functionObjects)
	if err != nil {
		return err
	}
	defer stop()
	if r.project != nil {
		s.service = r.project.NewService(s.config)
	}

	var errs []error
	for _, pairing := range r.pairings {
		errs = append(errs, r.render(pairing), r.stdout.Flush())
	}
	if len(r.listed) > 0 {
		r.stdout.document(r.toJSON(preview.List(r.listed)))
	}
	if strays := r.observed.Strays(); len(strays) > 0 {
		note := fault.Note("", "", "left out %s, starting with this one, that no XR here owns", spelling.Count(len(strays), "observed resource"))
		s.stderr.tell(workspace.Located{Diagnostic: note, Place: strays[0].Locate("")})
	}
	return errors.Join(errs...)
}

func (r *rendering) checkFlags() error {
	if r.Output == "json" && (r.Diff || len(r.Why) > 0) {
		return misusef("--output json is for the stream, and cannot be used with --diff or --why")
	}
	if _, err := time.Parse(time.RFC3339, strings.ToUpper(r.Now)); r.Now != "" && err != nil {
		return misusef("--now must be a time in RFC 3339, such as 2030-01-31T12:00:00Z")
	}
	for _, text := range r.Why {
		question, err := project.ParseQuestion(text, r.service.Limits())
		if err != nil {
			return misusef("--why: %w", err)
		}
		r.questions = append(r.questions, question)
	}
	return nil
}

func (r *rendering) render(pairing project.Pairing) error {
	o := outcome{printer: r.stderr, origins: workspace.Origins{}}
	if len(r.pairings) > 1 {
		o.subject = object.Title(pairing.Subject.Value)
	}
	render := preview.Render
	if r.Diff {
		render = preview.RenderInCluster
	}
	options := service.Options{Settle: r.Settle, Simulate: r.Simulate, WithOrigins: len(r.questions) > 0}
	result, err := render(context.Background(), r.service, r.newRequest(pairing, o.origins), options)
	done := &project.Rendering{Pairing: pairing, Origins: o.origins, Err: err}
	if err == nil {
		done.Result = result.Result
	}
	if r.Explain {
		o.explainRender(done)
	}
	if err != nil {
		return o.fail(err)
	}
	if err := r.report(o, done); err != nil {
		return err
	}

	switch {
	case r.Diff:
		err = r.printChanges(done)
	case len(r.questions) > 0:
		err = r.printAnswers(done, o.subject)
	default:
		err = r.printStream(result)
	}
	if err != nil {
		return o.fail(err)
	}
	switch {
	case result.StandIn != nil && result.StandIn.Fails:
		return errReported
	case result.IsRefused() && !r.Lenient:
		return errRefused
	default:
		return nil
	}
}

func (r *rendering) newRequest(pairing project.Pairing, origins workspace.Origins) service.RenderRequest {
	request := pairing.Request(origins)
	if len(pairing.Required) == 0 && len(r.Crossplane.RequiredResources) > 0 {
		request.Required = reconcile.NewRequired(nil) // the cluster is known, and holds nothing
	}
	r.context.AddTo(&request, origins)
	request.Seed = r.Seed
	request.Now = r.Now
	if len(r.openAPI) > 0 {
		request.RequiredSchema = preview.Schemas(r.service.Limits(), r.openAPI)
	}
	return request
}

func (r *rendering) printStream(result *preview.Result) error {
	flags := r.Crossplane
	objects := result.Stream(preview.Include{FullXR: flags.IncludeFullXR, Results: flags.IncludeFunctionResults, Context: flags.IncludeContext})
	if r.Output == "json" {
		r.listed = append(r.listed, objects...)
		return nil
	}
	text, err := preview.YAML(r.service.Limits(), objects)
	r.stdout.text(text)
	return err
}

func (r *rendering) printChanges(done *project.Rendering) error {
	sortedYAML := func(v document.Value) (string, error) {
		text, err := r.toYAML(preview.Sorted(v))
		return string(text), err
	}
	resources := done.Resources()
	slices.SortFunc(resources, func(a, b project.Resource) int { return strings.Compare(a.Title, b.Title) })
	for _, resource := range resources {
		before, after := resource.Change()
		if before.Len() == 0 {
			before = document.Value{}
		}
		name := object.Title(done.Subject.Value) + "/" + resource.Title
		if document.Equal(before, after) {
			continue
		}
		diff, err := secret.Diff(diffLabel("a/", name, before), diffLabel("b/", name, after), before, after, sortedYAML)
		if err != nil {
			return err
		}
		r.stdout.diff(withoutCommands(diff))
	}
	return nil
}
