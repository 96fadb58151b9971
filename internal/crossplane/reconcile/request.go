package reconcile

import (
	"encoding/base64"
	"strconv"
	"time"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// Request is the state of a cluster, and how far to reconcile it. Faults point at its fields as /v1/render names them.
type Request struct {
	Composite, Claim  document.Value // at least one of them
	Observed          []document.Value
	ConnectionDetails document.Value // {resource name: {key: base64}}
	Required          *Required      // nil if the caller says nothing of what else the cluster holds
	Credentials       []document.Value
	Context           document.Value
	Environment       document.Value // short for its key in Context
	Nested            []*Composition // for the resources that are XRs themselves
	Schemas

	// InStandIn reconciles against crossplane render's stand-in for a cluster. What a cluster would refuse then ends
	// nothing. It is not for a claim, or with Settle.
	InStandIn bool
	// RequiredSchema, if set, is asked first for the OpenAPI schema that a function requires. It may return Absent.
	RequiredSchema func(pipeline.Type) document.Value

	Seed string
	Now  time.Time

	Secrets     *secret.Places // nil to show them
	Trace       trace.Options
	Objects     bool // go on from the desired state to what the cluster would hold
	Simulate    bool // settle, with a made-up provider
	Settle      bool
	WithOrigins bool
}

// Schemas is what is known of the kinds in a Composition.
type Schemas struct {
	Definition  *schema.Schema // the XRD, or nil
	DefinedKind string         // its spec.names.kind
	// FindCRD returns the CRD or XRD of a composed resource's kind, or nil.
	FindCRD func(apiVersion, kind string) *schema.Schema
	// KindsIn lists the kinds of a group that FindCRD can find.
	KindsIn func(group string) []string
}

// openAPI returns the schema that a function is given when it requires that of a kind, or Absent.
func (s Schemas) openAPI(t pipeline.Type) document.Value {
	definition := s.withOwnDefinition().FindCRD(t.APIVersion, t.Kind)
	return definition.Definition().Kind(t.Kind).OpenAPI(t.APIVersion)
}

// withOwnDefinition lets FindCRD find the XR's own kind too, which a nested XR may be of.
func (s Schemas) withOwnDefinition() Schemas {
	findOther := s.FindCRD
	s.FindCRD = func(apiVersion, kind string) *schema.Schema {
		if s.Definition.Describes(apiVersion, kind) {
			return s.Definition
		}
		return findOther(apiVersion, kind)
	}
	return s
}

// firstContext is what the pipeline starts with.
func (r *Request) firstContext() document.Value {
	if r.Environment.IsSet() {
		return r.Context.With(pipeline.EnvironmentKey, r.Environment)
	}
	return orEmpty(r.Context)
}

func (r *Request) check() error {
	var faults fault.List
	switch {
	case r.Claim.IsSet() && r.Definition == nil:
		faults.Add(fault.Invalid("/definition", "definition is required with a claim, since it says what XR the claim stands for"))
	case !r.Claim.IsSet() && !r.Composite.IsSet():
		faults.Add(fault.Invalid("/composite", "composite is required when there is no claim"))
	}
	faults.AddUnder("/claim", checkTyped(r.Claim))
	faults.AddUnder("/composite", checkTyped(r.Composite))
	for name, data := range r.ConnectionDetails.Members() {
		faults.AddUnder(document.Keys("observedConnectionDetails", name).Pointer(), checkBase64(data, "a connection detail"))
	}
	faults.Add(r.Required.Err())
	for i, secret := range r.Credentials {
		faults.AddUnder("/credentials/"+strconv.Itoa(i), checkSecret(secret))
	}
	if environment := r.Context.Get(pipeline.EnvironmentKey); environment.IsSet() && environment.Kind() != document.Object {
		faults.Add(fault.Invalid(document.Keys("context", pipeline.EnvironmentKey).Pointer(), "the environment must be an object, not %s", environment.Kind()))
	}
	return faults.Err()
}

func checkTyped(obj document.Value) error {
	apiVersion, kind := object.TypeOf(obj)
	metadata := obj.Get("metadata")
	switch {
	case obj.IsSet() && (apiVersion == "" || kind == ""):
		return fault.Invalid("", "a Kubernetes object must have an apiVersion and a kind")
	case metadata.IsSet() && metadata.Kind() != document.Object:
		return fault.Invalid("/metadata", "metadata must be an object, not %s", metadata.Kind())
	default:
		return nil
	}
}

func checkSecret(secret document.Value) error {
	if apiVersion, kind := object.TypeOf(secret); apiVersion != "v1" || kind != "Secret" {
		return fault.Invalid("", "a credential must be a Secret of apiVersion v1")
	}
	return fault.Under("/data", checkBase64(secret.Get("data"), "a value in data"))
}

func checkBase64(data document.Value, subject string) error {
	var faults fault.List
	for key, value := range data.Members() {
		_, err := base64.StdEncoding.DecodeString(value.Str())
		if err != nil || value.Kind() != document.String {
			faults.Add(fault.Invalid(document.Keys(key).Pointer(), "%s must be a string in base64, as in the data of a Secret", subject))
		}
	}
	return faults.Err()
}
