package gotemplate

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// takeRequirements takes an ExtraResources document. A requirement with no namespace is also made in the older
// field, for Crossplane 1.
func (m *manifest) takeRequirements() error {
	listed, err := m.required(document.Object, "requirements")
	if err != nil {
		return err
	}
	requirements := &m.response.Requirements
	for key, item := range listed.Members() {
		path := document.Keys("requirements", key)
		selector, err := m.selectorAt(path)
		if err != nil {
			return err
		}
		if _, repeated := requirements.ExtraResources[key]; repeated {
			return m.fail(path, "the requirement %s is made twice", m.keyText(path))
		}
		requirements.Resources = withSelector(requirements.Resources, key, selector)
		if item.Get("namespace").Str() == "" {
			requirements.ExtraResources = withSelector(requirements.ExtraResources, key, selector)
		}
	}
	return nil
}

func withSelector(selectors map[string]pipeline.Selector, key string, selector pipeline.Selector) map[string]pipeline.Selector {
	if selectors == nil {
		selectors = map[string]pipeline.Selector{}
	}
	selectors[key] = selector
	return selectors
}

func (m *manifest) selectorAt(path document.Path) (pipeline.Selector, error) {
	item := m.object.At(path)
	labels := item.Get("matchLabels")
	if err := m.checkFields(path, "apiVersion", "kind", "matchName", "namespace"); err != nil {
		return pipeline.Selector{}, err
	}
	if err := m.checkFields(below(path, "matchLabels"), slices.Collect(labels.Keys())...); err != nil {
		return pipeline.Selector{}, err
	}
	selector := pipeline.Selector{Type: pipeline.TypeOf(item), Name: item.Get("matchName").Str()}
	namespace := item.Get("namespace").Str()
	if selector.Name != "" {
		selector.Place = func(f *fault.Fault) {
			f.Line = m.lineOf(path)
			m.program.place(f)
		}
		selector.Namespace = namespace
		return selector, nil
	}
	if !labels.IsSet() {
		m.warnOfDefect(path,
			"the requirement %s has no name and no labels, so it selects everything of its kind; write matchLabels: {} if that is meant", m.keyText(path))
	}
	if namespace != "" {
		m.warnOfDefect(below(path, "namespace"),
			"function-go-templating drops the namespace of a requirement by labels, so this one selects from every namespace")
	}
	selector.Labels = map[string]string{}
	for key, value := range labels.Members() {
		selector.Labels[key] = value.Str()
	}
	return selector, nil
}
