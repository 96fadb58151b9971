package gotemplate

import (
	"encoding/base64"
	"slices"
	"time"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/gotemplate/runner"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
)

// takeMeta takes a document that is no resource, but an instruction to the function.
func (m *manifest) takeMeta(kind string) error {
	switch kind {
	case connectionDetailsKind:
		return m.takeConnectionDetails()
	case "Context":
		return m.takeContext()
	case "ClaimConditions":
		return m.takeConditions()
	case "ExtraResources":
		return m.takeRequirements()
	default:
		return m.fail(document.Keys("kind"),
			"a kind of %s must be CompositeConnectionDetails, Context, ClaimConditions or ExtraResources", metaAPIVersion)
	}
}

// optional returns the value at a path, which must be of a kind if it is set.
func (m *manifest) optional(kind document.Kind, path document.Path) (document.Value, error) {
	value := m.object.At(path)
	if value.IsSet() && value.Kind() != kind {
		return value, m.fail(path, "%s must be %s, and is %s", m.pathText(path), kind, value.Kind())
	}
	return value, nil
}

// required is optional for a top-level key that must be there, if only as null.
func (m *manifest) required(kind document.Kind, key string) (document.Value, error) {
	if !m.object.Get(key).Exists() {
		return document.Value{}, m.fail(nil, "a %s needs %s", m.object.Get("kind").Str(), key)
	}
	return m.optional(kind, document.Keys(key))
}

// checkFields checks the object at a path, and those of its keys that must be strings.
func (m *manifest) checkFields(path document.Path, stringKeys ...string) error {
	if _, err := m.optional(document.Object, path); err != nil {
		return err
	}
	for _, key := range stringKeys {
		if _, err := m.optional(document.String, below(path, key)); err != nil {
			return err
		}
	}
	return nil
}

func below(path document.Path, key string) document.Path {
	return append(slices.Clip(path), document.Key(key))
}

func (m *manifest) takeConnectionDetails() error {
	data := m.object.Get("data")
	for key, value := range data.Members() {
		if value.Kind() != document.String {
			m.warnOfDefect(document.Keys("data", key),
				"the connection detail %s is %s and not a string, so function-go-templating drops all the details of this document",
				m.keyText(document.Keys("data", key)), value.Kind())
			return nil
		}
	}
	if data.Kind() != document.Object || data.Len() == 0 {
		return nil
	}
	m.warnOfUnusedDetails(data)
	composite := &m.response.Composite
	if err := m.budget.Work(composite.ConnectionDetails.Size()); err != nil {
		return err
	}
	details := document.NewDraft(composite.ConnectionDetails.Or(document.NewObject()))
	for key, value := range data.Members() {
		decoded, err := base64.StdEncoding.DecodeString(value.Str())
		if err != nil && !m.hasReportedEnough() {
			m.warnOfDefect(document.Keys("data", key),
				"the connection detail %s is not base64, so function-go-templating keeps only what decodes before the fault; %s",
				m.keyText(document.Keys("data", key)), adviceOnBase64(value.Str()))
		}
		details.Set(document.Keys(key), document.NewString(base64.StdEncoding.EncodeToString(decoded)))
	}
	composite.ConnectionDetails = details.Value()
	return nil
}

func adviceOnBase64(text string) string {
	if text == runner.NoValue {
		return "it was printed from a missing value"
	}
	return "pipe it through b64enc"
}

func (m *manifest) takeContext() error {
	data, err := m.required(document.Object, "data")
	if err != nil || data.Len() == 0 {
		return err
	}
	if err := m.budget.Work(m.response.Context.Size()); err != nil {
		return err
	}
	visible := m.visibleContext()
	context := document.NewDraft(m.response.Context.Or(document.NewObject()))
	for key, value := range data.Members() {
		merged := pipeline.Merge(visible.Get(key), value)
		if !visible.Exists() && !m.hasReportedEnough() && !document.Equal(merged, pipeline.Merge(m.response.Context.Get(key), value)) {
			m.warnOfDefect(document.Keys("data", key),
				"with no context yet, function-go-templating lets this Context replace %s from an earlier one; print them as one", m.keyText(document.Keys("data", key)))
		}
		context.Set(document.Keys(key), merged)
	}
	m.response.Context = context.Value()
	return nil
}

func (m *manifest) takeConditions() error {
	conditions, err := m.required(document.Array, "conditions")
	if err != nil {
		return err
	}
	for i, item := range conditions.Items() {
		path := document.Path{document.Key("conditions"), document.Index(i)}
		if err := m.checkCondition(path, item); err != nil {
			return err
		}
		condition := pipeline.Condition{
			Type:    item.Get("type").Str(),
			Status:  item.Get("status").Str(),
			Reason:  item.Get("reason").Str(),
			Message: item.Get("message").Str(),
			Marks:   item,
			ToClaim: item.Get("target").Str() == "CompositeAndClaim",
		}
		if condition.Status != "True" && condition.Status != "False" {
			condition.Status = "Unknown"
		}
		m.response.Conditions = append(m.response.Conditions, condition)
	}
	return nil
}

func (m *manifest) checkCondition(path document.Path, condition document.Value) error {
	if err := m.checkFields(path, "type", "status", "reason", "message", "target", "lastTransitionTime"); err != nil {
		return err
	}
	if _, err := m.optional(document.Integer, below(path, "observedGeneration")); err != nil {
		return err
	}
	if since := condition.Get("lastTransitionTime"); since.IsSet() {
		if _, err := time.Parse(time.RFC3339, since.Str()); err != nil {
			return m.fail(below(path, "lastTransitionTime"), "lastTransitionTime must be a time such as 2026-01-02T15:04:05Z")
		}
	}
	switch conditionType := condition.Get("type").Str(); conditionType {
	case "Ready", "Synced", "Healthy", "UpToDate":
		return m.fail(below(path, "type"), "the condition %s is Crossplane's own, and a template cannot set it", conditionType)
	default:
		return nil
	}
}
