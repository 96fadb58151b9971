package cli

import (
	"context"
	"errors"
	"os"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/service"
)

type renderCommand struct {
	Composite   string `arg:"" name:"xr" help:"A file of one or more XRs or claims."`
	Composition string `arg:"" help:"A file with the Composition."`
	Functions   string `arg:"" optional:"" help:"Accepted and not read: the functions are built in."`

	ObservedResources []string `short:"o" sep:"none" placeholder:"PATH" help:"A file or folder of composed resources as they are now."`
	XRD               string   `name:"xrd" placeholder:"FILE" help:"The XRD, for its defaults and its schema. A claim needs it."`
	CRDs              []string `name:"crds" sep:"none" placeholder:"PATH" help:"A file or folder of the CRDs of the composed resources."`

	Crossplane crossplaneFlags `embed:""`

	Settle  bool `help:"Reconcile again until nothing changes, 10 times at most."`
	Explain bool `help:"Say on standard error what each patch did, and what became of each resource."`
	Diff    bool `help:"Print a unified YAML diff from the observed resources to what the cluster would hold."`
}

func (*renderCommand) Help() string {
	return `Prints a YAML stream: each XR, and after it the resources that it composes.

Examples:

  patchbay render xr.yaml composition.yaml functions.yaml -o observed/ --xrd xrd.yaml -x
  patchbay render xr.yaml composition.yaml --context-files apiextensions.crossplane.io/environment=env.yaml
  patchbay render all-xrs.yaml composition.yaml -o all-resources.yaml --crds crds/ --diff`
}

// rendering is a render command with its files read.
type rendering struct {
	*renderCommand
	*session
	subjects                             []project.Subject
	composition, definition, environment project.Document
	crds                                 []project.Document
	observed                             *project.Observed
}

func (c *renderCommand) Run(s *session) error {
	r := rendering{renderCommand: c, session: s}
	if err := r.read(); err != nil {
		return err
	}
	var errs []error
	for _, subject := range r.subjects {
		errs = append(errs, r.render(subject), r.stdout.Flush())
	}
	if strays := r.observed.Strays(); len(strays) > 0 {
		note := fault.Note("", "", "left out %s, starting with this one, that no XR here owns", countOf(len(strays), "observed resource"))
		s.stderr.tell(project.Located{Diagnostic: note, Place: strays[0].Locate("")})
	}
	return errors.Join(errs...)
}

func (r *rendering) read() (err error) {
	if _, err := os.Stat(r.Functions); r.Functions != "" && err != nil {
		return project.Unreadable(r.Functions, err)
	}
	if r.environment, err = r.Crossplane.apply(r.session); err != nil {
		return err
	}
	if r.composition, err = r.files.One(r.Composition); err != nil {
		return err
	}
	if r.definition, err = r.files.One(r.XRD); err != nil {
		return err
	}
	if r.crds, err = r.files.Definitions(r.CRDs...); err != nil {
		return err
	}
	observed, err := r.files.Resources(r.ObservedResources...)
	if err != nil {
		return err
	}
	if len(observed) == 0 && len(r.ObservedResources) > 0 {
		r.stderr.tell(unplaced(fault.SeverityInfo, "--observed-resources holds no resource, so all are taken to be new"))
	}
	r.observed = project.NewObserved(observed)
	return r.readSubjects()
}

func (r *rendering) readSubjects() error {
	inputs, err := r.files.Resources(r.Composite)
	if err == nil && len(inputs) == 0 {
		return &project.FileError{Name: project.DisplayName(r.Composite), Cause: fault.New(fault.MalformedBody, "", "the input is empty: expected an XR or a claim")}
	}
	for _, in := range inputs {
		r.subjects = append(r.subjects, project.Subject{Document: in, IsClaim: r.isClaim(in.Value)})
	}
	return err
}

func (r *rendering) isClaim(resource document.Value) bool {
	if r.definition.Exists() {
		return project.IsClaim(resource, r.definition.Value)
	}
	return r.hasCatalog && project.LooksLikeClaim(resource, r.composition.Value)
}

func (r *rendering) newRequest(subject project.Subject, origins project.Origins) service.RenderRequest {
	observed := r.observed.OwnedBy(subject, len(r.subjects) == 1)
	request := service.RenderRequest{
		Composition: origins.Use("/composition", r.composition),
		Definition:  origins.Use("/definition", r.definition),
		Environment: origins.Use("/environment", r.environment),
		Observed:    origins.UseAll("/observed", observed),
		CRDs:        origins.UseAll("/crds", r.crds),
	}
	if subject.IsClaim {
		request.Claim = origins.Use("/claim", subject.Document)
	} else {
		request.Composite = origins.Use("/composite", project.WithRenderUID(subject.Document, observed))
	}
	return request
}

func (r *rendering) render(subject project.Subject) error {
	o := outcome{printer: r.stderr, origins: project.Origins{}}
	if len(r.subjects) > 1 {
		o.subject = object.Title(subject.Value)
	}
	reply, err := r.service.Render(context.Background(), r.newRequest(subject, o.origins), service.Options{Strict: r.strict, Settle: r.Settle})
	if r.Explain {
		o.explainRender(reply, err)
	}
	if err != nil {
		return o.fail(err)
	}
	o.warn(reply.Trace)
	if troubled := o.tellOfTrouble(reply); troubled && r.strict {
		return errReported
	}
	if r.Diff {
		err = r.printChanges(subject, reply)
	} else {
		err = r.printStream(r.Crossplane.stream(reply))
	}
	if err != nil {
		return o.fail(err)
	}
	return nil
}

func (r *rendering) printStream(objects []document.Value) error {
	for _, object := range objects {
		text, err := r.toYAML(withSortedKeys(object))
		if err != nil {
			return err
		}
		r.stdout.line(plain.of("---"))
		r.stdout.document(text)
	}
	return nil
}

func (r *rendering) printChanges(subject project.Subject, result *reconcile.Result) error {
	for _, resource := range byName(result.Resources) {
		before, after := resource.Change()
		if !resource.Observed.Exists() {
			before = document.Value{}
		}
		if err := r.printDiff(object.Title(subject.Value)+"/"+resource.Name, withSortedKeys(before), withSortedKeys(after)); err != nil {
			return err
		}
	}
	return nil
}
