package lint

import (
	"cmp"
	"fmt"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/patchtransform"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

type compositionLinter struct {
	*linter
	known        Known
	composite    subject
	resources    map[string]subject // by name, as the latest template with a base left them
	bases        map[string]*base   // the latest of each name
	allBases     []*base
	withoutCRD   []Mention
	dependencies dependencies
	// hasOpaqueStep is set by a function that cannot be examined, and so may make any resource and write any field.
	hasOpaqueStep bool
}

// Known is what is known of the kinds in a Composition.
type Known struct {
	reconcile.Schemas
	// KindsIn returns the kinds of a group that have a CRD.
	KindsIn func(group string) []string
}

// Report is what lint found in a Composition, and what it could not check.
type Report struct {
	Findings []fault.Diagnostic
	LacksXRD bool
	// WithoutCRD names kinds, as Kind.group. Outside names the functions that lint cannot examine.
	WithoutCRD, Outside []Mention
}

// Composition examines a Composition, which was compiled from source. It fails only at a limit.
func Composition(budget *limit.Budget, c *reconcile.Composition, source document.Value, known Known) (Report, error) {
	l := &compositionLinter{
		linter:       newLinter(budget, pipelineComposition),
		known:        known,
		resources:    map[string]subject{},
		bases:        map[string]*base{},
		dependencies: dependencies{resources: map[string]*event{}},
	}
	if c.Classic {
		l.setting = classicComposition
	}
	l.checkDefinition(c)
	l.checkMode(c, source.Get("spec"))
	for _, warning := range c.Warnings {
		l.findings.Add(warning)
	}
	report := Report{LacksXRD: known.Definition == nil}
	for i, step := range c.Pipeline {
		written := source.Dig("spec", "pipeline").Item(i)
		if step.Function == nil {
			function := Mention{Name: written.Dig("functionRef", "name").Str(), Pointer: step.Pointer + "/functionRef/name"}
			report.Outside = append(report.Outside, function)
			l.report(fault.UnsupportedFunction, function.Pointer, "%.80s is not built in, so this step is not checked", function.Name)
		}
		l.checkStep(step)
	}
	for _, b := range l.allBases {
		l.checkBase(b)
	}
	if !l.hasOpaqueStep {
		l.checkCycles(&l.dependencies)
	}
	l.withdrawNotesOf(c.Warnings)
	report.Findings = l.findings.All()
	report.WithoutCRD = l.withoutCRD
	return report, budget.Err()
}

// checkStep examines patches itself, since what they mean depends on the steps before them. Any other function
// may examine its own input.
func (l *compositionLinter) checkStep(step pipeline.Step) {
	if patches, isPatches := step.Function.(*patchtransform.Function); isPatches {
		l.checkFunction(patches)
		return
	}
	l.hasOpaqueStep = l.hasOpaqueStep || !step.ComposesNothing
	function, offersLint := step.Function.(pipeline.Linter)
	if !offersLint || !l.spend(0) {
		return
	}
	findings, err := function.Lint(l.budget, pipeline.Shapes{Composite: l.composite.shape, Composes: l.checkType})
	l.budget.Stop(err)
	for _, finding := range findings {
		l.findings.Add(finding)
	}
}

func (l *compositionLinter) shapeOf(apiVersion, kind string) *schema.Shape {
	return cmp.Or(l.known.FindCRD(apiVersion, kind), schema.BuiltIn(apiVersion, kind)).Shape(apiVersion, kind)
}

func (l *compositionLinter) checkDefinition(c *reconcile.Composition) {
	l.composite = subject{name: "the XR", shape: l.known.Definition.Shape(c.APIVersion, c.Kind)}
	if l.known.Definition != nil && c.Kind != "" && !l.known.Definition.Describes(c.APIVersion, c.Kind) {
		l.report(fault.InvalidRequest, "/composition/spec/compositeTypeRef", "the definition does not define %.80s of %.80s", c.Kind, c.APIVersion)
	} else if kind := l.known.Definition.Definition().Kind(c.Kind); kind != nil && !kind.IsReferenceable(c.APIVersion) {
		l.report(fault.SchemaViolation, "/composition/spec/compositeTypeRef/apiVersion",
			"%.80s is not the XRD's referenceable version, so a cluster composes nothing with this Composition", c.APIVersion)
	}
}

// checkMode reports the patches and steps that stand where the Composition's mode never looks.
func (l *compositionLinter) checkMode(c *reconcile.Composition, spec document.Value) {
	if c.Classic {
		if spec.Get("pipeline").Len() > 0 {
			l.report(fault.IgnoredWrite, "/composition/spec/pipeline", "Crossplane ignores spec.pipeline unless spec.mode is Pipeline")
		}
		return
	}
	for _, path := range []document.Path{document.Keys("resources"), document.Keys("patchSets"), document.Keys("environment", "patches")} {
		if spec.At(path).Len() > 0 {
			l.report(fault.IgnoredWrite, "/composition/spec"+path.Pointer(),
				"Crossplane ignores spec.%s beside a pipeline; move it into the input of function-patch-and-transform", path)
		}
	}
}

func (l *compositionLinter) checkFunction(f *patchtransform.Function) {
	for _, lapse := range f.Lapses {
		l.report(fault.InvalidRequest, lapse.Pointer, "%s", lapse.Message)
	}
	for _, note := range f.Portability() {
		l.findings.Add(note)
	}
	noResource := scope{trace.Source: l.composite}
	l.checkProgram(f.Environment, &noResource, false)
	l.dependencies.addEnvironment(f.Environment)
	for _, t := range f.Templates {
		l.checkTemplate(t)
		l.dependencies.addTemplate(t)
	}
	l.checkProgram(f.Secret.Patches, &noResource, false)
	l.checkPatchSets(f.PatchSets, &noResource)
}

func (l *compositionLinter) checkTemplate(t *patchtransform.Template) {
	if t.When != nil {
		l.reportCondition(t.Pointer)
	}
	resource := l.resourceOf(t)
	l.noteBase(t, resource)
	l.checkProgram(t.Patches, &scope{trace.Source: l.composite, trace.Target: resource}, t.When != nil)
	for _, check := range t.ReadinessChecks {
		if check.Path == nil || !l.spend(0) {
			continue
		}
		shape := l.follow(&resource, *check.Path, check.Pointer+"/fieldPath")
		if check.Want.Exists() && !shape.Allows(check.Want.Kind()) {
			l.report(fault.TypeMismatch, check.Pointer+"/fieldPath", "%.200s of %s is %s, and the check needs %s",
				check.Path, resource.name, kindsOf(shape), check.Want.Kind())
		}
	}
	for _, detail := range t.ConnectionDetails {
		if detail.Path != nil && l.spend(0) {
			l.follow(&resource, *detail.Path, detail.Pointer+"/fromFieldPath")
		}
	}
}

func (l *compositionLinter) resourceOf(t *patchtransform.Template) subject {
	resource, known := l.resources[t.Name]
	switch {
	case t.Base.Exists():
		apiVersion, kind := object.TypeOf(t.Base)
		resource = subject{name: fmt.Sprintf("the %.80s", kind), shape: l.shapeOf(apiVersion, kind)}
	case !known && !l.hasOpaqueStep:
		l.report(fault.InvalidRequest, t.Pointer, "template %.80q has no base, and no template before it has that name", t.Name)
	}
	if changesType(t.Patches) {
		resource.shape = nil
	}
	l.resources[t.Name] = resource
	return resource
}

// changesType reports whether a patch sets the apiVersion or the kind, after which the base no longer tells the schema.
func changesType(program *engine.Program) bool {
	for u := range uses(program) {
		to := u.Destination()
		if to == nil || to.To != trace.Target {
			continue
		}
		if first := to.ToPath.Segments()[0].Segment; first == document.Key("apiVersion") || first == document.Key("kind") {
			return true
		}
	}
	return false
}
