package patch

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Selector picks the resources that have all its fields and labels. The zero value picks every resource.
type Selector struct {
	conditions []condition
}

// condition is a field or a label, and the text that it must have.
type condition struct {
	isLabel   bool
	key, text string
}

var selectorFields = map[string]document.Path{
	"apiVersion": document.Keys("apiVersion"),
	"kind":       object.KindPath,
	"name":       object.NamePath,
	"namespace":  object.NamespacePath,
}

// SelectorOf reads {apiVersion, kind, name, namespace, labels}. The caller has checked its shape.
func SelectorOf(v document.Value) Selector {
	var s Selector
	for key, wanted := range v.Members() {
		if selectorFields[key] != nil {
			s.conditions = append(s.conditions, condition{key: key, text: wanted.Str()})
		}
	}
	for key, wanted := range v.Get("labels").Members() {
		s.conditions = append(s.conditions, condition{isLabel: true, key: key, text: wanted.Str()})
	}
	return s
}

// SelectorsOf reads a list of selectors.
func SelectorsOf(list []document.Value) []Selector {
	var selectors []Selector
	for _, v := range list {
		selectors = append(selectors, SelectorOf(v))
	}
	return selectors
}

// Fits reports whether the selector picks a resource. A field that is absent counts as empty; a label must be there.
func (s Selector) Fits(resource document.Value) bool {
	for _, c := range s.conditions {
		if !c.holds(resource) {
			return false
		}
	}
	return true
}

func (c condition) holds(resource document.Value) bool {
	if !c.isLabel {
		return resource.At(selectorFields[c.key]).Text() == c.text
	}
	label := resource.At(object.LabelsPath).Get(c.key)
	return label.IsSet() && label.Text() == c.text
}

// Index finds the resources that a selector picks without going through them all, so that thousands of
// selectors over thousands of resources take linear time.
type Index struct {
	resources     []document.Value
	all           []int
	positionsWith map[condition][]int // the positions of the resources that meet each condition
}

// NewIndex indexes resources by their fields and labels.
func NewIndex(budget *limit.Budget, resources []document.Value) (*Index, error) {
	index := &Index{resources: resources, positionsWith: map[condition][]int{}}
	for i, resource := range resources {
		labels := resource.At(object.LabelsPath)
		if err := budget.Work(labels.Size()); err != nil {
			return nil, err
		}
		index.all = append(index.all, i)
		for key, path := range selectorFields {
			index.add(condition{key: key, text: resource.At(path).Text()}, i)
		}
		for key, label := range labels.Members() {
			index.add(condition{isLabel: true, key: key, text: label.Text()}, i)
		}
	}
	return index, nil
}

func (x *Index) add(c condition, position int) {
	x.positionsWith[c] = append(x.positionsWith[c], position)
}

// Select returns the positions of the resources that a selector picks, in order.
func (x *Index) Select(budget *limit.Budget, selector Selector) ([]int, error) {
	const workPerCondition = 64

	candidates := x.all
	for _, c := range selector.conditions {
		if len(x.positionsWith[c]) < len(candidates) {
			candidates = x.positionsWith[c]
		}
	}
	var picked []int
	for _, position := range candidates {
		if err := budget.Work(workPerCondition * len(selector.conditions)); err != nil {
			return nil, err
		}
		if selector.Fits(x.resources[position]) {
			picked = append(picked, position)
		}
	}
	return picked, nil
}

// selectAny says of each resource whether any of some selectors picks it, and of each selector whether it picks any.
func selectAny(budget *limit.Budget, resources []document.Value, selectors []Selector) (isPicked, picksAny []bool, err error) {
	if len(selectors) == 0 {
		return nil, nil, nil
	}
	index, err := NewIndex(budget, resources)
	if err != nil {
		return nil, nil, err
	}
	isPicked = make([]bool, len(resources))
	picksAny = make([]bool, len(selectors))
	for i, selector := range selectors {
		positions, err := index.Select(budget, selector)
		if err != nil {
			return nil, nil, err
		}
		picksAny[i] = len(positions) > 0
		for _, position := range positions {
			isPicked[position] = true
		}
	}
	return isPicked, picksAny, nil
}
