package project

import (
	"context"
	"errors"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// lintSpecFile finds what a server would refuse of a Spec's file, and then examines its steps.
func (l *Linter) lintSpecFile(ctx context.Context, p *Project, file workspace.Document) examination {
	_, err := p.reader.CompileSpec(ctx, l.Service, file)
	if faults, isFaulty := errors.AsType[workspace.Faults](err); isFaulty {
		return examination{findings: faults}
	}
	origins := workspace.Origins{}
	_, _ = p.reader.ResolveSpec(file, origins) // compiling has done this too
	return l.lintSpec(ctx, file.Field("spec"), func(role string) workspace.Document {
		if named, isFile := origins["/schemas/"+role]; isFile {
			return named
		}
		return file.Field("schemas").Field(role)
	})
}

func (l *Linter) lintSpec(ctx context.Context, spec workspace.Document, ownSchema func(role string) workspace.Document) examination {
	var examined examination
	origins := workspace.Origins{}
	schema := func(role string, given workspace.Document) document.Value {
		if !given.Exists() {
			given = ownSchema(role)
		}
		return origins.Use("/schemas/"+role, given)
	}
	schemas := service.Schemas{Source: schema("source", l.SourceSchema), Target: schema("target", l.TargetSchema)}
	if !schemas.Source.IsSet() && !schemas.Target.IsSet() {
		place := spec.Locate("")
		examined.gaps = []Gap{{Reason: NoSchema, Name: place.String(), Place: place}}
	}
	findings, err := l.Service.LintSpec(ctx, service.LintSpecRequest{Spec: origins.Use("/spec", spec), Schemas: schemas}, service.Options{})
	examined.findings = origins.PlaceAll(findings, err)
	return examined
}
