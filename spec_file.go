package patchbay

import (
	"context"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/service/held"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// LoadSpec compiles a file of `kind: Spec`, as a server holds it, with the schemas that it names in other files.
// The Spec then binds each call as it does a server's callers, but for its `callers`.
func LoadSpec(ctx context.Context, path string, limits Limits) (*Spec, error) {
	spec := &Spec{service: newService(limits)}
	reader := &workspace.Reader{Limits: spec.service.Limits()}
	file, err := reader.One(path)
	if err == nil {
		spec.held, err = reader.CompileSpec(ctx, spec.service, file)
	}
	if err != nil {
		return nil, newError(ctx, fault.Invalid("", "%v", err))
	}
	spec.lint = service.LintSpecRequest{Spec: spec.held.Patch.Spec, Schemas: spec.held.Schemas}
	return spec, nil
}

// compileFile is CompileSpec for a request whose spec is a whole Spec's file.
func (s *Spec) compileFile(ctx context.Context, request service.PatchRequest) (err error) {
	given := []document.Value{request.Schemas.Source, request.Schemas.Target, request.AllowWrites, request.DenyWrites, request.Redact}
	if request.WholeLists || slices.ContainsFunc(given, document.Value.Exists) {
		return fault.Invalid("/spec", "a Spec's file holds its own schemas and rules, so only Limits can be given with it")
	}
	if s.held, err = held.Compile(ctx, s.service, request.Spec); err == nil {
		s.lint = service.LintSpecRequest{Spec: s.held.Patch.Spec, Schemas: s.held.Schemas}
	}
	return err
}

func (s *Spec) run(ctx context.Context, documents service.Documents, options service.Options) (*patch.Result, error) {
	if s.held == nil {
		return s.service.RunPatch(ctx, s.patch, documents, options)
	}
	if options.ShowSecrets {
		return nil, fault.Invalid("", "a Spec shows no secret to its callers")
	}
	return s.held.Run(ctx, documents, s.held.Bind(options))
}
