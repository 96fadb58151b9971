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
	causesLeft      int // how many more of its causes must happen before it does

	// These are set if the event is that a Required field has a value: who waits for it, the field, and the patch.
	resource, path, pointer string
}

func (e *event) addCause(cause *event) {
	e.causes = append(e.causes, cause)
	cause.effects = append(cause.effects, e)
}

// fieldEvents are the two ways in which a field can get a value.
type fieldEvents struct {
	whole  *event // a patch writes the field itself
	inPart *event // a patch writes the field, or one below it
}

// fieldRead is a Required read of a field. Its event gets its causes once all writes are known.
type fieldRead struct {
	hasValue *event
	role     trace.Role
	path     document.Path
}

// dependencies says who waits for whom, through the XR's status and the environment.
type dependencies struct {
	events    []*event
	resources map[string]*event
	fields    [trace.Environment + 1]document.PathTree[fieldEvents]
	reads     []fieldRead
}

func (d *dependencies) newEvent(e event) *event {
	d.events = append(d.events, &e)
	return &e
}

func (d *dependencies) addTemplate(t *patchtransform.Template) {
	if d.resources[t.Name] == nil {
		d.resources[t.Name] = d.newEvent(event{})
	}
	exists := d.resources[t.Name]
	rendered := d.newEvent(event{needsAll: true})
	if t.Base.Exists() { // one with no base adds nothing when it is blocked, and takes nothing away
		exists.addCause(rendered)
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
	for depth, field := range d.fields[p.To].Along(path) {
		if field.Value.inPart == nil {
			field.Value.inPart = d.newEvent(event{})
		}
		field.Value.inPart.addCause(cause)
		if depth < len(path) {
			continue
		}
		if field.Value.whole == nil {
			field.Value.whole = d.newEvent(event{})
		}
		field.Value.whole.addCause(cause)
	}
}

func (d *dependencies) addReads(u use, resource string, effect *event) {
	for _, input := range comparedInputs(u.patch) {
		if path := input.Path.Plain(); comparablePath(path) && !input.Default.Exists() {
			hasValue := d.newEvent(event{resource: resource, path: input.Path.String(), pointer: u.Pointer + input.Pointer})
			effect.addCause(hasValue)
			d.reads = append(d.reads, fieldRead{hasValue: hasValue, role: u.patch.From, path: path})
		}
	}
}

// linkToWriters makes a read wait for any write at, above or below its field.
func (d *dependencies) linkToWriters(read fieldRead) {
	for depth, field := range d.fields[read.role].Along(read.path) {
		written := field.Value.whole
		if depth == len(read.path) {
			written = field.Value.inPart
		}
		if written != nil {
			read.hasValue.addCause(written)
		}
	}
}

// simulate lets every event happen that can. One with no cause comes from outside, and is taken to happen.
func (d *dependencies) simulate() {
	for _, read := range d.reads {
		d.linkToWriters(read)
	}
	var happened []*event
	for _, e := range d.events {
		e.causesLeft = len(e.causes)
		if !e.needsAll {
			e.causesLeft = min(e.causesLeft, 1)
		}
		if e.causesLeft == 0 {
			happened = append(happened, e)
		}
	}
	for i := 0; i < len(happened); i++ {
		for _, effect := range happened[i].effects {
			effect.causesLeft--
			if effect.causesLeft == 0 {
				happened = append(happened, effect)
			}
		}
	}
}

func isStuck(e *event) bool { return e.causesLeft > 0 }

// cycles finds the loops among the events that never happen. Each of those has a cause that never happens either, so
// a walk from cause to cause always ends in a loop.
func (d *dependencies) cycles() (cycles [][]*event) {
	d.simulate()
	seen := map[*event]bool{}
	for _, e := range d.events {
		var walk []*event
		for isStuck(e) && !seen[e] {
			seen[e] = true
			walk = append(walk, e)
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
		waits := slices.DeleteFunc(cycle, func(e *event) bool { return e.resource == "" })
		if len(waits) > 0 {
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
