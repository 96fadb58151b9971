package patchbay

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/service/held"
)

// SpecConfig is what a Spec is compiled from. Only Spec is required.
type SpecConfig struct {
	// Spec is a list of steps, {patches, patchSets}, or a file of `kind: Spec` that names no other. See [LoadSpec].
	Spec Input
	// SourceSchema is for the source as given, and TargetSchema for the target as patched. Each is a JSON Schema,
	// an OpenAPI schema, a CRD, an XRD, or the text `kubernetes` for the built-in kinds.
	SourceSchema, TargetSchema Input
	// AllowWrites and DenyWrites are field paths. A step may change the target only at or below an allowed path,
	// and nothing at or below a denied one. A nil AllowWrites allows every path, and an empty one none.
	AllowWrites, DenyWrites []string
	// Redact are the field paths of more secrets, in any document. A trace or a message shows (secret) for each.
	Redact []string
	// WholeLists patches a List in a Text itself, and not each of its items.
	WholeLists bool
	Limits     Limits
}

// Spec is a compiled patch spec. It is safe for concurrent use.
type Spec struct {
	service *service.Service
	patch   *patch.Patch // nil if held is not
	held    *held.Spec
	lint    service.LintSpecRequest
}

// CompileSpec checks and compiles a spec and its schemas. Its error lists every fault.
func CompileSpec(ctx context.Context, config SpecConfig) (*Spec, error) {
	spec := &Spec{service: newService(config.Limits)}
	inputs := inputReader{limits: spec.service.Limits()}
	request := service.PatchRequest{
		Spec: inputs.one("/spec", config.Spec),
		Schemas: service.Schemas{
			Source: inputs.one("/schemas/source", config.SourceSchema),
			Target: inputs.one("/schemas/target", config.TargetSchema),
		},
		AllowWrites: document.NewTextList(config.AllowWrites),
		DenyWrites:  document.NewTextList(config.DenyWrites),
		Redact:      document.NewTextList(config.Redact),
		WholeLists:  config.WholeLists,
	}.Shareable()
	spec.lint = service.LintSpecRequest{Spec: request.Spec, Schemas: request.Schemas}
	err := inputs.err(ctx)
	if err == nil && held.IsFile(request.Spec) {
		err = spec.compileFile(ctx, request)
	} else if err == nil {
		spec.patch, err = spec.service.CompilePatch(ctx, request, service.Options{})
	}
	if err != nil {
		return nil, newError(ctx, err)
	}
	return spec, nil
}

// PatchRequest holds the documents that a Spec runs on.
type PatchRequest struct {
	// Target is the document to patch, or {} if it is nil. A Text is edited so that only the changed bytes move,
	// and each document of a stream or a List in it is patched alone.
	Target Input
	// Source and Environment are what the steps read from.
	Source, Environment Input
	// Strict lets any warning fail the call.
	Strict bool
	// Explain fills in the trace.
	Explain bool
	// ListChanges fills in the changes.
	ListChanges bool
	// ShowSecrets lets the trace and messages hold the values of secrets.
	ShowSecrets bool
}

// PatchResult is the outcome of Patch.
type PatchResult struct {
	// Target is the patched document. It is zero if the target was a Text of several documents, or of none.
	Target Document
	// TargetText is the edited text, if the target was a Text.
	TargetText []byte
	// Source and Environment are zero unless a step wrote to them.
	Source, Environment Document
	// Changes are the net difference in the target.
	Changes []Change
	// Diagnostics are the warnings and the notes.
	Diagnostics []Diagnostic
	Trace       []Step
}

// Patch runs the steps. It succeeds whole or not at all.
func (s *Spec) Patch(ctx context.Context, request PatchRequest) (*PatchResult, error) {
	inputs := inputReader{limits: s.service.Limits()}
	var call service.Documents
	call.Source = inputs.one("/source", request.Source)
	call.Environment = inputs.one("/environment", request.Environment)
	if _, isText := request.Target.(Text); !isText {
		call.Target = inputs.one("/target", request.Target)
	} else if text, ok := inputs.text("/targetText", request.Target); ok {
		call.TargetText = &text
	}
	if err := inputs.err(ctx); err != nil {
		return nil, newError(ctx, err)
	}

	options := serviceOptions(request.Strict, request.Explain, request.ShowSecrets)
	options.Changes = request.ListChanges
	patched, err := s.run(ctx, call, options)
	if err != nil {
		return nil, newError(ctx, err)
	}
	defer patched.Trace.Release()
	result := &PatchResult{
		Target:      newDocument(patched.Target),
		Source:      newDocument(patched.Source),
		Environment: newDocument(patched.Environment),
		Changes:     newChanges(patched.Changes),
		Diagnostics: newDiagnostics(patched.Trace.Diagnostics.All()),
		Trace:       newSteps(patched.Trace),
	}
	if patched.Text != nil {
		result.TargetText = []byte(patched.Text.Saved())
	}
	return result, nil
}

// Lint finds what is wrong with the steps, from the schemas alone. It fails only at a limit.
func (s *Spec) Lint(ctx context.Context) ([]Diagnostic, error) {
	findings, err := s.service.LintSpec(ctx, s.lint, service.Options{})
	if err != nil {
		return nil, newError(ctx, err)
	}
	return newDiagnostics(findings), nil
}
