package pipeline

import (
	"maps"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// EntryType is the type of the trace entry for one call of a function.
const EntryType = "Function"

// callOnce calls a step's function, and records the call.
func (r *runner) callOnce(step *Step, request *Request) (*Response, error) {
	var entry *trace.Entry
	if !step.TracesItself {
		entry = r.call.Trace.Begin(&trace.Step{Pointer: step.Pointer, Type: EntryType}, "", step.Name)
	}
	response, err := step.Function.Run(&r.call, request)
	if entry != nil {
		r.call.Trace.End(entry)
	}
	if err != nil {
		return nil, err
	}
	if err := r.call.Budget.WaitForRoom(response.Context.Size()); err != nil {
		return nil, err
	}
	response.markSecrets(r.call.Secrets, request)
	if entry != nil {
		r.traceReads(entry, request, response)
		r.traceWrites(entry, request, response)
	}
	return response, nil
}

func (r *runner) traceReads(entry *trace.Entry, request *Request, response *Response) {
	answers := joined(request.ExtraResources, request.Resources)
	for _, key := range slices.Sorted(maps.Keys(answers)) {
		read := trace.Read{Document: trace.RequiredResources, Path: document.Keys(key).String()}
		if len(answers[key]) == 0 {
			read.MissingAt = read.Path
		} else {
			read.Value = document.NewArray(answers[key]...)
		}
		r.call.Trace.AddRead(entry, &read)
	}
	for _, read := range response.Reads {
		r.call.Trace.AddRead(entry, &read)
	}
}

func (r *runner) traceWrites(entry *trace.Entry, request *Request, response *Response) {
	r.traceResource(entry, document.Keys("composite"), request.Desired.Composite, response.Composite)
	for _, changed := range response.Changed {
		r.traceResource(entry, document.Keys("resources", changed.ShownName()), request.Desired.Get(changed.Name), changed)
	}
	if document.Identical(request.Context, response.Context) {
		return
	}
	for key, pair := range document.PairMembers(response.Context, request.Context) {
		after, before := pair[0], pair[1]
		r.addWrite(entry, trace.Context, document.Keys(key), before, after)
	}
}

var readinessValues = [...]document.Value{ReadyTrue: document.NewBool(true), ReadyFalse: document.NewBool(false)}

func (r *runner) traceResource(entry *trace.Entry, path document.Path, before, after Resource) {
	r.addWrite(entry, trace.Desired, path, before.Object, after.Object)
	if before.Ready != after.Ready {
		readyPath := append(slices.Clip(path), document.Key("ready"))
		r.addWrite(entry, trace.Desired, readyPath, readinessValues[before.Ready], readinessValues[after.Ready])
	}
}

func (r *runner) addWrite(entry *trace.Entry, role trace.Role, path document.Path, before, after document.Value) {
	if document.Equal(before, after) {
		return
	}
	change := document.Change{Path: path, Before: before, After: after}
	r.call.Trace.AddWrite(entry, &trace.Write{Document: role, Text: path.String(), Op: change.Op(), Change: change})
}

// traceFailure marks the step's last call as failed, if the step got as far as a call.
func (r *runner) traceFailure(step *Step, failure *fault.Error) {
	record := r.call.Trace
	if len(record.Entries) == 0 {
		return
	}
	last := &record.Entries[len(record.Entries)-1]
	if last.Step.Pointer == step.Pointer && last.Step.Type == EntryType {
		last.Status = trace.Failed
		last.Code = string(failure.Code)
		last.Message = failure.Faults[0].Text(record.Level == trace.Full)
	}
}
