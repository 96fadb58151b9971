package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/kube/stored"
	"github.com/patchbay-dev/patchbay/internal/project"
)

// sighting is a resource in one reconcile.
type sighting struct {
	project.Resource
	in *project.Rendering
}

func (s sighting) cause() project.Cause { return s.in.CauseOf(s.Resource, nil) }

// life is a resource over all the reconciles of a simulation.
type life struct {
	// first and last are the sightings in which it has a desired state. If it never has, they are those in which it waits.
	first, last sighting
	awaited     string // what it waits for in the first reconcile, or "" if it is made at once
	lasts       bool   // the last reconcile has it
}

// composed holds the resources that an XR makes, at once or later.
type composed struct {
	all     []*life
	byTitle map[string]*life
}

func composedBy(rendering *project.Rendering) composed {
	c := composed{byTitle: map[string]*life{}}
	for i, pass := range rendering.Passes() {
		for _, resource := range pass.Resources() {
			if resource.Desired.Exists() || resource.Status == reconcile.Blocked {
				c.add(sighting{Resource: resource, in: pass}, i == 0)
			}
		}
	}
	for _, l := range c.all {
		l.lasts = l.last.in == rendering
	}
	return c
}

func (c *composed) add(s sighting, isFirstPass bool) {
	l := c.byTitle[s.Title]
	if l == nil {
		l = &life{first: s}
		if !s.Desired.Exists() {
			l.awaited = s.Awaited()
		} else if !isFirstPass {
			l.awaited = "what is observed"
		}
		c.byTitle[s.Title] = l
		c.all = append(c.all, l)
	}
	if !l.first.Desired.Exists() {
		l.first = s
	}
	if s.Desired.Exists() || !l.first.Desired.Exists() {
		l.last = s
	}
}

func (r renderings) resourceChanges() []Change {
	before := composedBy(r.old)
	after := composedBy(r.new)
	var deleted, created, changed []Change
	for _, old := range before.all {
		if kept := after.byTitle[old.first.Title]; kept == nil || old.lasts && !kept.lasts {
			deleted = append(deleted, r.changeOf(old.first, Change{Kind: Delete, Before: old.first.Desired, Place: old.first.cause().Place}))
		}
	}
	for _, l := range after.all {
		if old := before.byTitle[l.first.Title]; old != nil {
			changed = append(changed, r.changesOf(old, l)...)
		} else {
			created = append(created, r.changeOf(l.first, Change{Kind: Create, After: l.first.Desired, Place: l.first.cause().Place}))
		}
	}
	markRenames(deleted, created)
	return slices.Concat(deleted, created, changed)
}

func (r renderings) changeOf(resource sighting, c Change) Change {
	c.Resource = resource.Title
	c.ownName = resource.Name
	c.ResourceKind = object.Kind(resource.Desired)
	return r.change(c)
}

// changesOf compares a resource as it is made, and as it ends up.
func (r renderings) changesOf(old, l *life) []Change {
	var changes []Change
	update := func(remark string) {
		named := l.first
		if !named.Desired.Exists() {
			named = old.first
		}
		changes = append(changes, r.changeOf(named, Change{Kind: Update, Place: l.first.cause().Place, Remark: remark}))
	}
	isMade := l.first.Desired.Exists()
	switch wasMade := old.first.Desired.Exists(); {
	case l.awaited != "" && (old.awaited == "" || wasMade && !isMade):
		update("it now waits for " + l.awaited)
	case old.awaited != "" && (l.awaited == "" || isMade && !wasMade):
		update("it no longer waits for " + old.awaited)
	}
	if !old.first.Desired.Exists() || !isMade {
		return changes
	}
	if readinessChecks(old.last) != readinessChecks(l.last) {
		update("its readiness checks have changed")
	} else if old.last.Ready != l.last.Ready && r.old.Result.Composite.Ready == r.new.Result.Composite.Ready {
		update(map[bool]string{true: "it now becomes ready", false: "it no longer becomes ready"}[l.last.Ready])
	}

	if losesItsSecret(old.last, l.last) {
		remark := "it no longer writes the secret from which the XR takes connection details"
		changes = append(changes, r.changeOf(l.last, Change{Kind: Breaking, Place: l.last.cause().Place, Remark: remark}))
	}

	var atFirst []Change
	if old.awaited == "" && l.awaited == "" {
		atFirst = r.fieldChanges(old.first, l.first, nil)
	}
	atLast := slices.DeleteFunc(r.fieldChanges(old.last, l.last, fieldsIn(atFirst)), func(c Change) bool {
		// Such a name is the one that Crossplane made up, and that an existing resource keeps.
		return c.Path.HasPrefix(object.NamePath) && object.Name(old.first.Desired)+object.Name(l.first.Desired) == ""
	})
	return append(changes, withNewFields(atFirst, atLast)...)
}

// template is the one of function-patch-and-transform that made the resource, or Absent.
func (s sighting) template() document.Value {
	return s.in.Origins.Find(s.OriginOf(object.KindPath).BaseOf).Value
}

// losesItsSecret finds what a simulation cannot, since that makes up whichever connection details are read.
func losesItsSecret(old, s sighting) bool {
	writesSecret := func(s sighting) bool { return s.Desired.Dig("spec", "writeConnectionSecretToRef").IsSet() }
	readsSecret := func(detail document.Value) bool { return detail.Get("fromConnectionSecretKey").IsSet() }
	return writesSecret(old) && !writesSecret(s) && slices.ContainsFunc(s.template().Get("connectionDetails").Items(), readsSecret)
}

// readinessChecks stands for those of the resource's template, which a simulation would pass whatever they are.
func readinessChecks(s sighting) digest {
	checks := s.template().Get("readinessChecks")
	isUsual := func(check document.Value) bool {
		condition := check.Get("matchCondition")
		return check.Get("type").Str() == "MatchCondition" && cmp.Or(condition.Get("type").Str(), "Ready") == "Ready" && cmp.Or(condition.Get("status").Str(), "True") == "True"
	}
	if checks.Len() == 0 || checks.Len() == 1 && isUsual(checks.Item(0)) {
		return 0
	}
	return exactly(checks)
}

// fieldChanges leaves out the fields that are known to have changed, since finding a cause takes time.
func (r renderings) fieldChanges(old, resource sighting, known map[string]bool) []Change {
	asStored := func(s sighting) document.Value { return stored.Form(document.Value{}, s.Desired) }
	if document.Equal(old.Desired, resource.Desired) || document.Equal(asStored(old), asStored(resource)) {
		return nil
	}
	r.old, r.new = old.in, resource.in
	replacement := r.replacementOf(old.Desired, resource.Desired)
	var changes []Change
	for _, c := range leafChanges(old.Desired.Without("status"), resource.Desired.Without("status"), replacement.listKeys) {
		if known[c.Field] {
			continue
		}
		change := Change{Path: c.To, Field: c.Field, Before: c.Before, After: c.After}
		if change.Kind, change.Remark = replacement.kindOf(c.To); change.Kind != "" {
			change.Place = r.causeOf(old.Resource, resource.Resource, c)
			changes = append(changes, r.changeOf(old, change))
		}
	}
	return changes
}

// leafChanges takes an object that comes or goes field by field, since each has its own cause.
func leafChanges(before, after document.Value, keys compare.Keys) []compare.Change {
	var changes []compare.Change
	var add func(c compare.Change)
	add = func(c compare.Change) {
		whole := c.Before.Or(c.After)
		isItem := len(c.To) > 0 && c.To[len(c.To)-1].IsIndex()
		if c.Before.Exists() && c.After.Exists() || whole.Kind() != document.Object || whole.Len() == 0 || whole.IsSecret() || isItem {
			changes = append(changes, c)
			return
		}
		for key := range whole.Keys() {
			name := document.Keys(key).String()
			if c.Field != "" && !strings.HasPrefix(name, "[") {
				name = "." + name
			}
			add(compare.Change{Op: c.Op, Field: c.Field + name, Before: c.Before.Get(key), After: c.After.Get(key),
				From: append(slices.Clip(c.From), document.Key(key)), To: append(slices.Clip(c.To), document.Key(key))})
		}
	}
	for c := range compare.Values(before, after, keys).Changes() {
		add(c)
	}
	return changes
}
