package pipeline

import (
	"maps"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// maxCalls is how often Crossplane calls one step's function before it gives up.
const maxCalls = 6

// callUntilSettled repeats a call with what the function asked for, until it asks for the same again.
func (r *runner) callUntilSettled(step *Step, request Request) (*Response, error) {
	if err := r.answerRequirements(step, Requirements{}, &request); err != nil {
		return nil, err
	}
	var previous Requirements
	for calls := range maxCalls {
		response, err := r.callOnce(step, &request)
		if err != nil || hasFatalResult(response) || response.Requirements.equal(previous) {
			return response, err
		}
		next := request
		next.Context = response.Context
		if err := r.answerRequirements(step, response.Requirements, &next); err != nil {
			return nil, err
		}
		if calls == 0 && sameAnswers(&request, &next) { // it had all that it wants already
			return response, nil
		}
		previous = response.Requirements
		request = next
	}
	return nil, Fatal("", "the function still changed its requirements after %d calls", maxCalls)
}

// answerRequirements puts in a request what the step declares and what the function wants. The function's keys win.
func (r *runner) answerRequirements(step *Step, wanted Requirements, request *Request) (err error) {
	request.Resources, err = r.selectAll(step, step.requirements.Resources, wanted.Resources)
	if err != nil {
		return err
	}
	request.ExtraResources, err = r.selectAll(step, wanted.ExtraResources)
	if err != nil {
		return err
	}
	request.Schemas = nil
	for key, kind := range joined(step.requirements.Schemas, wanted.Schemas) {
		if request.Schemas == nil {
			request.Schemas = map[string]document.Value{}
		}
		request.Schemas[key] = r.Schema(kind)
		if err := r.call.Budget.Work(request.Schemas[key].Size()); err != nil {
			return err
		}
	}
	return nil
}

func (r *runner) selectAll(step *Step, sets ...map[string]Selector) (map[string][]document.Value, error) {
	selectors := joined(sets...)
	if len(selectors) == 0 {
		return nil, nil
	}
	answers := make(map[string][]document.Value, len(selectors))
	size := 0
	for _, key := range slices.Sorted(maps.Keys(selectors)) {
		found, err := r.Cluster.Select(r.call.Budget, selectors[key])
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			r.noteOtherVersion(step, selectors[key].Type)
			if err := r.warnOfMissingNamespace(step, selectors[key]); err != nil {
				return nil, err
			}
		}
		for _, obj := range found {
			size += obj.Size()
		}
		if err := r.call.Budget.WaitForRoom(size); err != nil {
			return nil, err
		}
		markEach(r.call.Secrets, found)
		answers[key] = found
	}
	return answers, r.call.Budget.Work(size)
}

func (r *runner) noteOtherVersion(step *Step, wanted Type) {
	if given := r.Cluster.otherVersion(wanted); given != "" {
		r.call.Trace.Diagnostics.Add(fault.Note(fault.NoMatch, step.Pointer,
			"the step asks for %.80s of %.80s, and some were given as %.80s; versions are not converted", wanted.Kind, wanted.APIVersion, given))
	}
}

// warnOfMissingNamespace takes a selector that found nothing. A name is looked for in exactly the namespace given.
func (r *runner) warnOfMissingNamespace(step *Step, wanted Selector) error {
	if wanted.Name == "" || wanted.Namespace != "" {
		return nil
	}
	keys := slices.Concat(r.Cluster.indexOf(wanted.Kind).keys, r.Cluster.over.indexOf(wanted.Kind).keys)
	if slices.ContainsFunc(keys, func(key objectKey) bool { return key.name == wanted.Name && key.apiVersion == wanted.APIVersion }) {
		warning := fault.Warning(fault.NoMatch, step.Pointer,
			"the step asks for a %.80s by name with no namespace, and the one of that name is in a namespace; give the namespace too", wanted.Kind)
		if wanted.Place != nil {
			wanted.Place(&warning.Fault)
		}
		r.call.Trace.Diagnostics.Add(warning)
	}
	return r.call.Budget.Work(len(keys) * len(wanted.Name))
}

// joined returns the entries of all the maps, or nil if there are none. A later map wins.
func joined[T any](sets ...map[string]T) map[string]T {
	var all map[string]T
	for _, set := range sets {
		if all == nil && len(set) > 0 {
			all = make(map[string]T, len(set))
		}
		maps.Copy(all, set)
	}
	return all
}

func (r Requirements) equal(other Requirements) bool {
	return maps.EqualFunc(r.Resources, other.Resources, Selector.equal) &&
		maps.EqualFunc(r.ExtraResources, other.ExtraResources, Selector.equal) &&
		maps.Equal(r.Schemas, other.Schemas)
}

func (s Selector) equal(other Selector) bool {
	return s.Type == other.Type && s.Namespace == other.Namespace && s.Name == other.Name && maps.Equal(s.Labels, other.Labels)
}

func sameAnswers(a, b *Request) bool {
	sameItems := func(a, b []document.Value) bool { return slices.EqualFunc(a, b, document.Equal) }
	return maps.EqualFunc(a.Resources, b.Resources, sameItems) &&
		maps.EqualFunc(a.ExtraResources, b.ExtraResources, sameItems) &&
		maps.EqualFunc(a.Schemas, b.Schemas, document.Equal)
}
