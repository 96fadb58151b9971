package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/patchtransform"
	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// event is something that must happen for a resource to be made: that a template is rendered, that a resource
// exists, or that a field is written. It needs all of its causes, or any one of them.
type event struct {
	causes, effects []*event
	needsAll        bool
	lacking         int // causes that have yet to happen

	// Of the event that a Required field is there:
	resource, path, pointer string
}

func (e *event) after(cause *event) {
	e.causes, cause.effects = append(e.causes, cause), append(cause.effects, e)
}

// fieldEvents are that a field is written whole, and that it or anything below it is.
type fieldEvents struct{ whole, inPart *event }

// dependencies says who waits for whom, through the XR's status and the environment.
type dependencies struct {
	events    []*event
	resources map[string]*event
	fields    [trace.Environment + 1]fieldTree[fieldEvents]
	waits     []func() // they are added once all writes are known
}

func (d *dependencies) newEvent(e event) *event {
	d.events = append(d.events, &e)
	return &e
}

func (d *dependencies) addTemplate(t *patchtransform.Template) {
	if d.resources[t.Name] == nil {
		d.resources[t.Name] = d.newEvent(event{})
	}
	exists, rendered := d.resources[t.Name], d.newEvent(event{needsAll: true})
	if t.Base.Exists() { // one with no base adds nothing when it is blocked, and takes nothing away
		exists.after(rendered)
	}
	for u := range uses(t.Patches) {
		if u.patch != nil && u.patch.From == trace.Target {
			d.addWrite(u.patch, exists)
		} else if u.patch != nil && u.patch.Required && !u.conditional {
			d.addReads(u, t.Name, rendered)
		}
	}
}

func (d *dependencies) addEnvironment(program *engine.Program) {
	for u := range uses(program) {
		runs := d.newEvent(event{needsAll: true})
		d.addReads(u, "", runs)
		d.addWrite(u.patch, runs)
	}
}

func (d *dependencies) addWrite(p *engine.FieldPatch, cause *event) {
	path := p.ToPath.Plain()
	if !comparablePath(path) || p.To == trace.Source && reconcile.IsIgnored(path[0]) {
		return
	}
	for depth, field := range d.fields[p.To].along(path) {
		if field.value.inPart == nil {
			field.value.inPart = d.newEvent(event{})
		}
		if field.value.inPart.after(cause); depth < len(path) {
			continue
		}
		if field.value.whole == nil {
			field.value.whole = d.newEvent(event{})
		}
		field.value.whole.after(cause)
	}
}

func (d *dependencies) addReads(u use, resource string, effect *event) {
	for _, input := range comparedInputs(u.patch) {
		if path := input.Path.Plain(); comparablePath(path) && !input.Default.Exists() {
			there := d.newEvent(event{resource: resource, path: input.Path.String(), pointer: u.Pointer + input.Pointer})
			effect.after(there)
			d.waits = append(d.waits, func() { d.addWriters(there, u.patch.From, path) })
		}
	}
}

func (d *dependencies) addWriters(there *event, role trace.Role, path document.Path) {
	for depth, field := range d.fields[role].along(path) {
		written := field.value.whole
		if depth == len(path) {
			written = field.value.inPart
		}
		if written != nil {
			there.after(written)
		}
	}
}

// unfold lets everything happen that can. An event with no cause comes from outside, and is taken to happen.
func (d *dependencies) unfold() {
	for _, add := range d.waits {
		add()
	}
	var happened []*event
	for _, e := range d.events {
		if e.lacking = len(e.causes); !e.needsAll {
			e.lacking = min(e.lacking, 1)
		}
		if e.lacking == 0 {
			happened = append(happened, e)
		}
	}
	for i := 0; i < len(happened); i++ {
		for _, effect := range happened[i].effects {
			if effect.lacking--; effect.lacking == 0 {
				happened = append(happened, effect)
			}
		}
	}
}

func isStuck(e *event) bool { return e.lacking > 0 }

// cycles follows what never happens from cause to cause. Each such event has such a cause, so every walk ends in a loop.
func (d *dependencies) cycles() (cycles [][]*event) {
	d.unfold()
	seen := map[*event]bool{}
	for _, e := range d.events {
		var walk []*event
		for isStuck(e) && !seen[e] {
			seen[e], walk = true, append(walk, e)
			e = e.causes[slices.IndexFunc(e.causes, isStuck)]
		}
		if start := slices.Index(walk, e); start >= 0 {
			cycles = append(cycles, walk[start:])
		}
	}
	return cycles
}

func (l *linter) checkCycles(d *dependencies) {
	for _, cycle := range d.cycles() {
		if waits := slices.DeleteFunc(cycle, func(e *event) bool { return e.resource == "" }); len(waits) > 0 {
			l.report(fault.DependencyCycle, waits[0].pointer, "%s", describeCycle(waits))
		}
	}
}

func describeCycle(waits []*event) string {
	const shown = 10
	if len(waits) == 1 {
		return fmt.Sprintf("resource %.80q can never be made: it waits for %.200s, which comes from the resource itself", waits[0].resource, waits[0].path)
	}
	links := make([]string, min(len(waits), shown))
	for i := range links {
		links[i] = fmt.Sprintf("%.80q waits for %.200s from %.80q", waits[i].resource, waits[i].path, waits[(i+1)%len(waits)].resource)
	}
	return fmt.Sprintf("%d resources wait for each other, so none can be made: %s", len(waits), strings.Join(links, "; "))
}
