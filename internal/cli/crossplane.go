package cli

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/project"
)

// This file holds what makes `patchbay render` stand in for `crossplane render`: its flags, and the form of its output.

const (
	environmentKey   = "apiextensions.crossplane.io/environment"
	renderAPIVersion = "render.crossplane.io/v1beta1"
	// conditionTime is what crossplane render puts in every condition, so that its output repeats.
	conditionTime = "2024-01-01T00:00:00Z"
)

type crossplaneFlags struct {
	ContextFiles           map[string]string `placeholder:"KEY=FILE" help:"A file for a key of the context. The environment's is apiextensions.crossplane.io/environment."`
	ContextValues          map[string]string `placeholder:"KEY=VALUE" help:"The same, as JSON or YAML text. It takes precedence."`
	IncludeFullXR          bool              `short:"x" name:"include-full-xr" help:"Print the XR's own spec and metadata too."`
	IncludeFunctionResults bool              `short:"r" help:"Print each warning as a Result too."`
	IncludeContext         bool              `short:"c" help:"Print the environment as a Context too."`

	Timeout           time.Duration `hidden:""`
	RequiredResources []string      `hidden:"" short:"e" aliases:"extra-resources"`

	// These say how to start functions or what to hand them, and the built-in ones need none of it.
	FunctionAnnotations     []string `hidden:"" short:"a"`
	FunctionCredentials     string   `hidden:""`
	RequiredSchemas         string   `hidden:"" short:"s"`
	CrossplaneVersion       string   `hidden:""`
	CrossplaneImage         string   `hidden:""`
	CrossplaneBinary        string   `hidden:""`
	CrossplaneDockerNetwork string   `hidden:""`
}

// apply takes over the time limit, warns of what will have no effect, and returns the environment.
func (c *crossplaneFlags) apply(s *session) (environment project.Document, err error) {
	if c.Timeout > 0 {
		s.service.Limits().Duration = c.Timeout
	}
	if err := s.warnOfIgnored(c.ignored()); err != nil {
		return project.Document{}, err
	}
	if text, given := c.ContextValues[environmentKey]; given {
		return s.files.ParseOne(project.NewFile("--context-values", text))
	}
	return s.files.One(c.ContextFiles[environmentKey])
}

func (c *crossplaneFlags) ignored() (messages []string) {
	if len(c.RequiredResources) > 0 {
		messages = append(messages, "required resources are not read; give the environment with --context-files "+environmentKey+"=FILE")
	}
	for _, context := range []map[string]string{c.ContextFiles, c.ContextValues} {
		for _, key := range slices.Sorted(maps.Keys(context)) {
			if key != environmentKey {
				messages = append(messages, "the context key "+key+" is not read; patches see only "+environmentKey)
			}
		}
	}
	return messages
}

func (s *session) warnOfIgnored(messages []string) error {
	for _, message := range messages {
		s.stderr.tell(unplaced(fault.SeverityWarning, message))
	}
	if s.strict && len(messages) > 0 {
		return errReported
	}
	return nil
}

// stream returns what is printed: the XR, the resources as Crossplane would apply them, and then the rest.
func (c *crossplaneFlags) stream(result *reconcile.Result) []document.Value {
	objects := []document.Value{c.shown(result.Composite.Object)}
	for _, resource := range byName(result.Resources) {
		if resource.Desired.Exists() {
			objects = append(objects, result.Applied(resource))
		}
	}
	if result.Claim.Exists() {
		objects = append(objects, c.shown(result.Claim))
	}
	warnings := result.Trace.Diagnostics.Warnings()
	for i := 0; c.IncludeFunctionResults && i < len(warnings); i++ {
		warning := warnings[i]
		objects = append(objects, renderObject("Result").With("severity", document.NewString("Warning")).
			With("reason", document.NewString(string(warning.Code))).With("message", document.NewString(warning.Message)))
	}
	if c.IncludeContext {
		objects = append(objects, renderObject("Context").WithAt(document.Keys("fields", environmentKey), result.Environment))
	}
	return objects
}

func renderObject(kind string) document.Value {
	return document.NewObject(document.Field("apiVersion", document.NewString(renderAPIVersion)), document.Field("kind", document.NewString(kind)))
}

// alwaysShown is what names an XR or a claim, and what a reconcile writes to it.
var alwaysShown = []string{
	"apiVersion", "kind", "metadata.name", "metadata.namespace", "spec.resourceRef", "spec.resourceRefs", "spec.crossplane.resourceRefs", "status",
}

func (c *crossplaneFlags) shown(object document.Value) document.Value {
	shown := document.NewDraft(object)
	if shown.Remove(document.Keys("metadata", "managedFields")); !c.IncludeFullXR {
		shown = document.NewDraft(document.NewObject())
		for _, field := range alwaysShown {
			path := document.Keys(strings.Split(field, ".")...)
			shown.Set(path, object.At(path))
		}
	}
	for i := range object.Dig("status", "conditions").Items() {
		shown.Set(append(document.Keys("status", "conditions"), document.Index(i), document.Key("lastTransitionTime")), document.NewString(conditionTime))
	}
	return shown.Value()
}

func byName(resources []*reconcile.Resource) []*reconcile.Resource {
	return slices.SortedFunc(slices.Values(resources), func(a, b *reconcile.Resource) int { return strings.Compare(a.Name, b.Name) })
}

func withSortedKeys(v document.Value) document.Value {
	switch v.Kind() {
	case document.Array:
		items := make([]document.Value, v.Len())
		for i, item := range v.Items() {
			items[i] = withSortedKeys(item)
		}
		return document.NewArray(items...)
	case document.Object:
		members := make([]document.Member, 0, v.Len())
		for _, key := range slices.Sorted(v.Keys()) {
			members = append(members, document.Field(key, withSortedKeys(v.Get(key))))
		}
		return document.NewObject(members...)
	default:
		return v
	}
}
