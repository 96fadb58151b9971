package cli

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// renderInputs is what render's files hold.
type renderInputs struct {
	project         *project.Project // nil unless the Composition is looked for in a folder
	pairings        []project.Pairing
	observed        *project.Observed
	context         project.Context
	functionObjects []document.Value
	openAPI         []document.Value
}

// read reads every file, and warns of what is odd in them.
func (r *rendering) read() error {
	r.files.Leniency = new(workspace.Leniency)
	if err := r.readAll(); err != nil {
		return err
	}
	warnings := slices.Concat(r.files.Leniency.Warnings(), r.context.Warnings())
	for _, warning := range warnings {
		r.stderr.tell(warning)
	}
	if r.strict && len(warnings) > 0 {
		return errStrict
	}
	return nil
}

func (r *rendering) readAll() error {
	given, err := r.readGiven()
	if err != nil {
		return err
	}
	if r.context, err = project.ReadContext(r.files, r.Crossplane.ContextFiles, r.Crossplane.ContextValues); err != nil {
		return err
	}
	if err := r.readObserved(); err != nil {
		return err
	}
	if err := r.pair(given); err != nil {
		return err
	}

	for i := range r.pairings {
		pairing := &r.pairings[i]
		pairing.Observed = r.observed.OwnedBy(pairing.Subject, len(r.pairings) == 1)
	}
	r.functionObjects, err = project.FunctionsOf(r.pairings, r.Crossplane.Annotations)
	if err != nil {
		return misusef("--function-annotations: %w", err)
	}
	if r.Outside.Remote.Start {
		for _, pairing := range r.pairings {
			called := project.NotBuiltIn(r.functionObjects, append(slices.Clip(pairing.Compositions), pairing.Composition)...)
			r.Outside.Remote.NotBuiltIn = append(r.Outside.Remote.NotBuiltIn, called...)
		}
	}
	if r.Crossplane.RequiredSchemas != "" {
		r.openAPI, err = project.ReadOpenAPI(r.files, r.Crossplane.RequiredSchemas)
	}
	return err
}

// readGiven reads the files that the flags name for every XR.
func (r *rendering) readGiven() (given project.Pairing, err error) {
	if given.Definition, err = r.files.One(r.Crossplane.XRD); err != nil {
		return given, err
	}
	if given.CRDs, err = r.files.Definitions(r.CRDs...); err != nil {
		return given, err
	}
	if given.Functions, err = project.ReadFunctions(r.files, r.Functions); err != nil {
		return given, err
	}
	if r.Functions != "" && len(given.Functions) == 0 {
		r.stderr.tell(unplaced(fault.SeverityInfo, "there is no Function in "+workspace.DisplayName(r.Functions)))
	}
	required, err := r.files.Resources(r.Crossplane.RequiredResources...)
	if err != nil {
		return given, err
	}
	if given.Credentials, err = r.files.Resources(r.Crossplane.Credentials...); err != nil {
		return given, err
	}
	given.Compositions, given.Definitions, err = project.ReadCompositions(r.files, r.Compositions...)
	return given.Requiring(required), err
}

func (r *rendering) readObserved() error {
	observed, err := r.files.Resources(r.Crossplane.ObservedResources...)
	if err != nil {
		return err
	}
	if len(observed) == 0 && len(r.Crossplane.ObservedResources) > 0 {
		r.stderr.tell(unplaced(fault.SeverityInfo, "--observed-resources holds no resource, so all are taken to be new"))
	}
	r.observed = project.NewObserved(observed)
	return nil
}

func (r *rendering) pair(given project.Pairing) error {
	subjects, err := r.files.Resources(r.Composite)
	if err != nil {
		return err
	}
	if len(subjects) == 0 {
		empty := fault.New(fault.MalformedBody, "", "the input is empty: expected an XR or a claim")
		return &workspace.FileError{Name: workspace.DisplayName(r.Composite), Cause: empty}
	}
	subjects = project.NameTwins(subjects)
	if files.IsFolder(r.Composition) {
		return r.pairInProject(subjects, given)
	}
	given.Composition, err = r.files.One(r.Composition)
	for _, subject := range subjects {
		r.pairings = append(r.pairings, given.For(subject, r.config.Catalog))
	}
	return err
}

func (r *rendering) pairInProject(subjects []workspace.Document, given project.Pairing) error {
	settings, err := r.readSettings(r.Composition)
	if err != nil {
		return err
	}
	r.Outside.TemplateDirs = slices.Concat(settings.TemplateDirs, r.Outside.TemplateDirs)
	p, err := project.Load(r.files, r.Composition)
	if err != nil {
		return err
	}
	if err := r.refuseBrokenFiles(p); err != nil {
		return err
	}
	if given.Definition.Exists() {
		p.Prefer([]workspace.Document{given.Definition})
	}
	p.Prefer(slices.Concat(given.CRDs, given.Definitions))
	if err := r.complete(settings.CRDs, p); err != nil {
		return err
	}
	r.project = p

	for _, subject := range subjects {
		found, err := p.Pair(subject, subject.File.Location)
		if err != nil {
			failure := fault.Invalid("", "%s in %s", err, r.Composition)
			r.stderr.tell(workspace.Located{Diagnostic: failure.Diagnostics()[0], Place: subject.Locate("")})
			return errReported
		}
		chosen := found[0].Composition
		if len(found) > 1 {
			note := fault.Note("", "", "Crossplane could select any of %d Compositions; this is %s, at %s",
				len(found), object.Name(chosen.Value), chosen.Locate(""))
			r.stderr.tell(workspace.Located{Diagnostic: note, Place: subject.Locate("")})
		}
		r.pairings = append(r.pairings, found[0].Adding(given).For(subject, r.config.Catalog))
	}
	return nil
}
