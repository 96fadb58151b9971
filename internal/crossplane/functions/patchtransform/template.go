package patchtransform

import (
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// composed is a desired resource while the templates of its name work on it.
type composed struct {
	pipeline.Resource
	draft     *engine.Document // stands for Object; nil unless the resource is desired
	mentioned bool             // by an earlier template or step
	madeBy    *Template        // the template of this input that gave its base, or nil
}

// isSkipped reports whether all that came before left the resource out on purpose.
func (c *composed) isSkipped() bool { return c.mentioned && c.draft == nil && c.WaitingFor == nil }

// resourceOf returns a template's resource as earlier templates and steps have left it.
func (r *run) resourceOf(t *Template) *composed {
	resource := &r.resources[t.slot]
	if resource.mentioned {
		return resource
	}
	resource.Resource = r.request.Desired.Get(t.Name)
	resource.Name = t.Name
	resource.mentioned = r.request.Desired.Mentions(t.Name)
	if resource.Object.Exists() {
		resource.draft = engine.NewDocument(resource.Object)
	}
	return resource
}

// compose makes the desired resource of one template.
func (r *run) compose(t *Template) error {
	resource := r.resourceOf(t)
	wasSkipped := resource.isSkipped()
	resource.mentioned = true

	observed := r.request.Observed.Get(t.Name)
	var live *engine.Document
	if observed.Object.Exists() {
		live = engine.NewDocument(observed.Object)
	}
	scope := r.scope(t.Name, live, nil)
	wanted, err := r.conditionHolds(t, &scope)
	if err != nil {
		return err
	}
	hasNothingToPatch := !t.Base.Exists() && resource.draft == nil
	if !wanted || hasNothingToPatch && wasSkipped {
		return r.patches.Skip(t.Patches, scope)
	}
	if hasNothingToPatch {
		return fault.Under(t.Pointer, fault.Failed("the template has no base, and no template before it has rendered the resource"))
	}
	scope.Secrets[trace.Target] = r.Secrets.For(t.Base.Or(resource.Object))
	scope.Write[trace.Target] = t.startingPoint(scope.Secrets[trace.Target].Mark(t.Base), resource.draft, observed.Object)
	return r.patch(t, resource, observed, scope)
}

func (r *run) conditionHolds(t *Template, scope *engine.Scope) (bool, error) {
	if t.When == nil {
		return true, r.Budget.CheckDeadline()
	}
	holds, err := t.When.Holds(r.Budget, scope.Visible())
	return holds, fault.Under(t.Pointer+"/when", fault.About("when", err))
}

// startingPoint goes on with the earlier template's document where it can, so that many templates pay for one copy.
func (t *Template) startingPoint(base document.Value, earlier *engine.Document, observed document.Value) *engine.Document {
	switch {
	case base.Exists():
		return engine.DocumentOf(object.NamedAs(observed, base))
	case observed.Exists() && isNamedAs(observed, earlier):
		return earlier
	case !observed.Exists() && !t.Patches.MayBlock(): // a template that blocks must leave the document as it was
		return earlier
	default:
		return engine.DocumentOf(object.NamedAs(observed, earlier.Value()))
	}
}

func isNamedAs(observed document.Value, desired *engine.Document) bool {
	return document.Equal(observed.At(object.NamePath), desired.At(object.NamePath)) &&
		document.Equal(observed.At(object.NamespacePath), desired.At(object.NamespacePath))
}

func (r *run) patch(t *Template, resource *composed, observed pipeline.Resource, scope engine.Scope) error {
	metadata := t.Base.Get("metadata")
	if !t.Base.Exists() && observed.Object.Exists() {
		metadata = resource.draft.At(document.Keys("metadata"))
	}
	first := len(r.Trace.Entries)
	err := r.patches.Execute(t.Patches, scope)
	entries := r.Trace.Entries[first:]
	if err != nil && fault.From(err).Code == fault.Blocked {
		r.block(resource, entries)
		return nil
	}
	if err != nil {
		return err
	}

	origins := &patchOrigins{role: trace.Target, entries: entries, earlier: resource.Provenance, ownMetadata: metadata, observedMetadata: observed.Object.Get("metadata")}
	if t.Base.Exists() {
		r.warnOfReplacement(t, resource.madeBy)
		resource.madeBy = t
		origins.earlier = t.baseOrigin
	}
	resource.Resource = pipeline.Resource{Name: t.Name, Provenance: origins}
	resource.draft = scope.Write[trace.Target]
	if !observed.Object.Exists() {
		return nil
	}
	r.warnOfRename(t, origins, observed.Object)
	r.reportIgnoredPolicies(t, entries)
	ready, err := r.isReady(t, observed.Object)
	if err != nil {
		return err
	}
	if ready {
		resource.Ready = pipeline.ReadyTrue
	}
	return r.collectDetails(t, observed)
}

func (r *run) warnOfReplacement(t, earlier *Template) {
	if earlier != nil {
		r.warn(fault.DuplicateName, t.Pointer, "%s is named %.80q too, and this template replaces its resource", fault.Other(earlier.Pointer), t.Name)
	}
}

// warnOfRename tells of a name in a base that has no effect, because the resource exists under another.
func (r *run) warnOfRename(t *Template, origins *patchOrigins, observed document.Value) {
	for _, path := range []document.Path{object.NamePath, object.NamespacePath} {
		wanted := t.Base.At(path).Str()
		if wanted == "" {
			continue
		}
		kept := observed.At(path).Str()
		if kept != "" && kept != wanted && origins.At(path).BaseOf == t.Pointer {
			r.warn(fault.Overridden, t.BasePointer()+path.Pointer(),
				"Crossplane overrides %s, since resource %.80q keeps the one that it was made with", path, t.Name)
		}
	}
}

// block holds a resource back for what its last patch lacks, unless an earlier template has rendered it.
func (r *run) block(resource *composed, entries []trace.Entry) {
	r.reportBlocked(resource.Name, entries)
	if resource.draft == nil {
		wait := waitOf(&entries[len(entries)-1])
		resource.WaitingFor = &wait
	}
}

func waitOf(entry *trace.Entry) pipeline.Wait {
	if read, found := missingRead(entry); found {
		return pipeline.Wait{Document: read.Document, Path: read.Path}
	}
	if route := entry.Step.Route; route != nil { // a wildcard stands on null
		return pipeline.Wait{Document: route.To, Path: route.Output.String()}
	}
	return pipeline.Wait{}
}

func missingRead(entry *trace.Entry) (trace.Read, bool) {
	for _, read := range entry.Reads {
		if !read.Found() && !read.Default.Exists() {
			return read, true
		}
	}
	return trace.Read{}, false
}

func (r *run) warn(code fault.Code, pointer, format string, args ...any) {
	r.Trace.Diagnostics.Add(fault.Warning(code, pointer, format, args...))
}
