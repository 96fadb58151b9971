package reconcile

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// compose makes the desired resource of one template.
func (p *pipeline) compose(t *Template) error {
	_, mentioned := p.byName[t.Name]
	r, observed := p.resource(t.Name, t.Pointer), p.observed.get(t.Name)
	var live *engine.Document
	if observed.Exists() {
		live = engine.NewDocument(observed)
	}
	scope := p.scope(t.Name, live, nil)
	wanted, err := p.wants(t, &scope)
	switch baseless := !t.Base.Exists() && r.draft == nil; {
	case err != nil:
		return err
	case !wanted || baseless && mentioned && r.Status == Skipped:
		return p.run.Skip(t.Patches, scope)
	case baseless:
		return fault.Under(t.Pointer, fault.Failed("the template has no base, and no template before it has rendered the resource"))
	default:
		scope.Write[trace.Target] = t.startingPoint(r.draft, observed)
		return p.patch(t, r, observed, scope)
	}
}

func (p *pipeline) wants(t *Template, scope *engine.Scope) (bool, error) {
	if t.When == nil {
		return true, p.budget.Work(0)
	}
	holds, err := t.When.Holds(p.budget, scope.Visible())
	return holds, fault.Under(t.Pointer+"/when", fault.About("when", err))
}

// startingPoint goes on with the earlier template's document where it can, so that many templates pay for one copy.
func (t *Template) startingPoint(earlier *engine.Document, observed document.Value) *engine.Document {
	switch {
	case t.Base.Exists():
		return engine.DocumentOf(namedAs(observed, t.Base))
	case observed.Exists() && isNamedAs(observed, earlier), !observed.Exists() && !t.Patches.MayBlock():
		return earlier
	default:
		return engine.DocumentOf(namedAs(observed, earlier.Value()))
	}
}

// namedAs gives a desired resource the name and namespace of the observed one, if there is one.
func namedAs(observed, desired document.Value) document.Draft {
	draft := document.NewDraft(desired)
	if observed.Exists() {
		draft.Set(object.NamePath, document.NonEmptyString(object.Name(observed)))
		draft.Set(object.NamespacePath, document.NonEmptyString(object.Namespace(observed)))
	}
	return draft
}

func isNamedAs(observed document.Value, desired *engine.Document) bool {
	return document.Equal(observed.At(object.NamePath), desired.At(object.NamePath)) && document.Equal(observed.At(object.NamespacePath), desired.At(object.NamespacePath))
}

func (p *pipeline) patch(t *Template, r *Resource, observed document.Value, scope engine.Scope) error {
	first := len(p.run.Trace().Entries)
	err := p.run.Execute(t.Patches, scope)
	entries := p.run.Trace().Entries[first:]
	if err != nil && fault.From(err).Code == fault.Blocked {
		r.block(&entries[len(entries)-1])
		return nil
	}
	if err != nil {
		return err
	}
	if t.Base.Exists() {
		r.pointer, r.writers = t.Pointer, nil
	}
	r.writers = append(r.writers, entries)
	if r.render(scope.Write[trace.Target], false); !observed.Exists() {
		return nil
	}
	p.unjudged = append(p.unjudged, r)
	if r.Ready, err = p.isReady(t, observed); err != nil {
		return err
	}
	return p.collectDetails(t, observed)
}
