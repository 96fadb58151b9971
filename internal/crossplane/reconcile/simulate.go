package reconcile

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/crossplane/provider"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// What the API server and the provider add to a resource is shown to the functions, and is never stored. So it is
// no change to the resource, and the first pass, which has none of it, is an ordinary reconcile.

// simulation is what the passes of a simulated render share.
type simulation struct {
	provider *provider.Provider
	first    *reconcile
	earlier  []*reconcile // the passes before the last
}

// serverFields are those of the metadata that every stored object has, but for its uid.
var serverFields = document.NewObject(document.TextField("creationTimestamp", provider.Time),
	document.Field("generation", document.NewInt(1)), document.TextField("resourceVersion", "1")).Freeze()

// asReported returns a resource as the functions find it in a pass after the first.
func (r *reconcile) asReported(resource pipeline.Resource) (pipeline.Resource, error) {
	obj := resource.Object
	metadata := pipeline.WithDefaults(obj.Get("metadata"), serverFields.With("uid", document.NewString(generatedUID(obj))))
	resource.Object = obj.With("metadata", metadata)
	if r.simulation == nil {
		return resource, nil
	}
	readers := r.composition.readers.Load()
	if readers == nil {
		var err error
		if readers, err = provider.FindReaders(r.budget, r.composition.Pipeline); err != nil {
			return resource, err
		}
		r.composition.readers.Store(readers)
	}
	return r.simulation.provider.Report(resource, provider.Kind{
		Definition:     r.FindCRD(object.TypeOf(obj)),
		Readers:        readers,
		CompositeShape: r.Definition.Shape(object.TypeOf(r.composite)),
		IsRendered:     r.isComposed(obj),
	})
}

func (r *reconcile) seesMadeUp() bool { return r.simulation != nil && r.isRepeated() }

func (r *reconcile) failedReads() *[]trace.Read {
	if !r.seesMadeUp() {
		return nil
	}
	return new([]trace.Read)
}

// pipelineFailedOnMadeUp reports whether the function that has just failed might have gone on with real values.
// One that cannot tell what it reads gets the benefit of the doubt, since the first pass went through.
func (r *reconcile) pipelineFailedOnMadeUp(err error, failedReads *[]trace.Read) bool {
	if !r.seesMadeUp() || len(r.trace.Entries) == 0 || fault.From(err).Code == fault.LimitExceeded {
		return false
	}
	last := &r.trace.Entries[len(r.trace.Entries)-1]
	if last.Status != trace.Failed {
		return false
	}
	step := slices.IndexFunc(r.composition.Pipeline, func(step pipeline.Step) bool { return step.Name == last.PipelineStep })
	if step < 0 {
		return false
	}
	_, canTell := r.composition.Pipeline[step].Function.(pipeline.Observer)
	return !canTell || r.followsMadeUp(last.Step.Route) || slices.ContainsFunc(slices.Concat(last.Reads, *failedReads), r.isMadeUp)
}

// followsMadeUp is for a patch whose path ran into a value of another type, which leaves no read to go by.
func (r *reconcile) followsMadeUp(route *trace.Route) bool {
	return route != nil && route.From == trace.Source && slices.ContainsFunc(route.Inputs, func(input fieldpath.Path) bool {
		path := input.Plain()
		for end := len(path) - 1; end > 1; end-- {
			if v := r.composite.At(path[:end]); v.IsSet() && !v.IsContainer() {
				return r.isMadeUpInComposite(path[:end], v)
			}
		}
		return false
	})
}

// isMadeUp reports whether a real provider could have led to another value in a field that was read.
func (r *reconcile) isMadeUp(read trace.Read) bool {
	if provider.IsMarked(read.Value) {
		return true
	}
	parsed, _ := fieldpath.Parse(read.Path, r.budget.Limits)
	path := parsed.Plain()
	first := &r.simulation.first.result
	switch {
	case read.Document == trace.Target:
		return strings.HasPrefix(read.Path, "status") && r.simulation.provider.MadeUp(read.Value)
	case read.Document == trace.Source:
		return r.isMadeUpInComposite(path, read.Value)
	case read.Document == trace.Environment:
		return read.Found() && !document.Equal(first.Environment.At(path), read.Value)
	case read.Document == trace.Context:
		return read.Found() && !document.Equal(first.Context.At(path), read.Value)
	case read.Document == trace.RequiredResources:
		return !read.Found() // it may have been asked for by a made-up name
	case read.Document != trace.Observed || len(path) < 3:
		return false
	case path[0].Key == "composite":
		return path[1].Key == "connectionDetails" || r.isMadeUpInComposite(path[2:], read.Value)
	case path[2].Key == "connectionDetails":
		return true
	case !read.Found():
		return !r.simulation.provider.RulesOut(path[1].Key, path[3:])
	default:
		return r.simulation.provider.MadeUp(read.Value)
	}
}

// isMadeUpInComposite takes for made up whatever has come into an XR's status since the first pass.
func (r *reconcile) isMadeUpInComposite(path document.Path, value document.Value) bool {
	if len(path) == 0 || path[0].Key != "status" {
		return r.depth > 0 && value.Kind() == document.String && r.simulation.provider.MadeUp(value)
	}
	return value.Exists() && !document.Equal(r.simulation.first.result.Composite.Object.At(path), value)
}

// A madeUpTest tells whether what is refused of a field was made up.
type madeUpTest func(path document.Path, value document.Value, originOf originFinder) bool

func (r *reconcile) hasMadeUpValue(path document.Path, value document.Value, originOf originFinder) bool {
	return provider.IsMarked(value) || slices.ContainsFunc(originOf(path).Reads, r.isMadeUp)
}

// hasMadeUpKey is for a field that is not declared, which is wrong whatever its value. A key is made up if it came
// with a whole object that was.
func (r *reconcile) hasMadeUpKey(path document.Path, value document.Value, originOf originFinder) bool {
	key := path[len(path)-1].Key
	if value.Item(0).Exists() { // a template knows what it read for each item, and not for the list
		path = append(slices.Clip(path), document.Index(0))
	}
	hasKey := func(v document.Value) bool { return v.Get(key).Exists() }
	bringsKey := func(read trace.Read) bool { return read.Value.Holds(hasKey) && r.isMadeUp(read) }
	return provider.IsMarked(document.NewString(key)) || slices.ContainsFunc(originOf(path).Reads, bringsKey)
}

// withoutMadeUp turns into notes the refusals of an object's fields that were made up.
func (r *reconcile) withoutMadeUp(faults []fault.Fault, obj document.Value, originOf originFinder, test madeUpTest) []fault.Fault {
	if !r.seesMadeUp() {
		return faults
	}
	return slices.DeleteFunc(faults, func(f fault.Fault) bool {
		path := obj.PathTo(f.Pointer)
		isMadeUp := len(path) > 0 && test(path, obj.At(path), originOf)
		if isMadeUp {
			r.noteAt(fault.Simulated, originOf(path).Writer(), "with a made-up value, %s", withoutSecretKey(f, nil, obj).Message)
		}
		return isMadeUp
	})
}

// stopSimulation makes this pass the last, since the next one failed on what was made up.
func (r *reconcile) stopSimulation(err error) {
	r.result.Stopped = err
	note := fault.From(err).Diagnostics()[0]
	note.Severity = fault.SeverityInfo
	note.Code = fault.Simulated
	note.Message = "the simulation stops early, since with made-up values " + note.Message
	r.trace.Diagnostics.AddPastCap(note)
}
