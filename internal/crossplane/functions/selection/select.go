package selection

import (
	"cmp"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Require adds the entry's requirement to a response, unless it is a selector that is left with no labels.
func (e *Entry) Require(budget *limit.Budget, key string, request *pipeline.Request, response *pipeline.Response) error {
	if e.Type != "" && e.Type != "Reference" && e.Type != "Selector" {
		response.Warn(fault.FunctionDefect, e.Pointer+"/type", "the type is neither Reference nor Selector, so the function selects nothing here")
	}
	if e.Type == "Selector" && len(e.labels) == 0 {
		response.Warn(fault.NoMatch, e.Pointer+"/selector", "the selector has no labels, so the function selects nothing here, whatever minMatch says")
	}
	selector := pipeline.Selector{Type: e.Of, Namespace: e.Namespace, Place: func(f *fault.Fault) { f.Pointer = e.Pointer }}
	if e.Reference != nil {
		selector.Name = e.Reference.Name
	} else {
		labels, err := e.labelsFor(budget, request.Observed.Composite.Object, response)
		if err != nil || len(labels) == 0 {
			return err
		}
		selector.Labels = labels
	}
	if response.Requirements.Resources == nil {
		response.Requirements.Resources = map[string]pipeline.Selector{}
	}
	response.Requirements.Resources[key] = selector
	return budget.CheckDeadline()
}

func (e *Entry) labelsFor(budget *limit.Budget, xr document.Value, response *pipeline.Response) (map[string]string, error) {
	labels := make(map[string]string, len(e.labels))
	for _, l := range e.labels {
		if l.from == nil {
			labels[l.key] = l.value
			continue
		}
		lookup, err := l.from.Read(budget, xr)
		if fault.EndsRequest(err) {
			return nil, err
		}
		read := trace.Read{Document: trace.Observed, Path: "composite.resource." + l.from.String(), Value: lookup.Value}
		if !lookup.Value.Exists() {
			read.MissingAt = "composite.resource." + l.from.Prefix(lookup.Found+1)
		}
		response.Reads = append(response.Reads, read)
		if lookup.Value.Kind() == document.String {
			labels[l.key] = lookup.Value.Str()
		} else if !l.optional {
			return nil, pipeline.FatalAbout(l.pointer, "the label %.80q needs a string, and %.200s of the XR is %s", l.key, l.from, lookup.Value.Kind())
		}
	}
	return labels, nil
}

// IsOptional reports whether the entry does without a match.
func (e *Entry) IsOptional() bool {
	if e.Reference != nil {
		return e.Policy.Resolution == "Optional"
	}
	return !e.Single && e.Selector.MinMatch == 0
}

// Choose returns those of the resources found that the entry takes, in its order.
func (e *Entry) Choose(budget *limit.Budget, found []document.Value) ([]document.Value, error) {
	switch {
	case e.Reference != nil && len(found) == 0 && !e.IsOptional():
		return nil, e.Fail("%.80s %.80q is not among the required resources", e.Of.Kind, e.Reference.Name)
	case e.Reference != nil && len(found) > 1, e.Reference == nil && e.Single && len(found) != 1:
		return nil, e.Fail("exactly one %.80s must match, and %d of the required resources do", e.Of.Kind, len(found))
	case e.Reference != nil || e.Single:
		return found, nil
	case len(found) < e.Selector.MinMatch:
		return nil, e.Fail("at least %d of kind %.80s must match, and %d of the required resources do", e.Selector.MinMatch, e.Of.Kind, len(found))
	}
	sorted, err := e.sort(budget, found)
	if e.Selector.MaxMatch != nil {
		sorted = sorted[:min(len(sorted), *e.Selector.MaxMatch)]
	}
	return sorted, err
}

type sortItem struct {
	key      document.Value
	resource document.Value
}

func (e *Entry) sort(budget *limit.Budget, found []document.Value) ([]document.Value, error) {
	items := make([]sortItem, len(found))
	var strings, numbers, others int
	for i, resource := range found {
		lookup, err := e.sortBy.Read(budget, resource)
		if fault.EndsRequest(err) {
			return nil, err
		}
		if err := budget.Work(lookup.Value.Size()); err != nil {
			return nil, err
		}
		key := lookup.Value
		switch {
		case err != nil:
			return nil, e.Fail("cannot sort: %s", fault.From(err).Faults[0].Message)
		case key.Kind() == document.String:
			strings++
		case key.IsNumber():
			numbers++
		case key.IsSet():
			others++
		}
		items[i] = sortItem{key: key, resource: resource}
	}
	if len(items) > 1 && (others > 0 || strings > 0 && numbers > 0) {
		return nil, e.Fail("to sort by %.200s, its values must be all strings or all numbers", e.sortBy)
	}

	// A missing value reads as the empty string or as zero.
	slices.SortStableFunc(items, func(a, b sortItem) int {
		if numbers > 0 {
			return cmp.Compare(a.key.Float(), b.key.Float())
		}
		return cmp.Compare(a.key.Str(), b.key.Str())
	})
	sorted := make([]document.Value, len(items))
	for i, item := range items {
		sorted[i] = item.resource
	}
	return sorted, nil
}

// Fail returns a fatal error that points at the step, and names the entry as the field at fault.
func (e *Entry) Fail(format string, args ...any) error {
	return pipeline.FatalAbout(e.Pointer, format, args...)
}
