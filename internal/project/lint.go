package project

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// Linter examines the Compositions and specs in some files.
type Linter struct {
	Service *service.Service
	Reader  *Reader
	// XRDs and CRDs are used beside those among the files.
	XRDs, CRDs []Document
	// SourceSchema and TargetSchema, if given, take the place of a spec's own.
	SourceSchema, TargetSchema Document

	findings []Located
	listed   map[string]bool
	examined int
}

// Lint returns the findings in the files at some paths. A file that does not parse is a finding.
func (l *Linter) Lint(ctx context.Context, paths []string) ([]Located, error) {
	l.listed = map[string]bool{}
	documents, err := l.read(paths)
	if err != nil {
		return nil, err
	}
	// The one XRD of one Composition is taken whatever it defines, since a mismatch there is worth a finding.
	onlyXRD := len(l.XRDs) == 1 && len(documents) == 1
	for _, doc := range documents {
		if role := RoleOf(doc.Value); role == XRD {
			l.XRDs = append(l.XRDs, doc)
		} else if role == CRD {
			l.CRDs = append(l.CRDs, doc)
		}
	}
	for _, doc := range documents {
		switch RoleOf(doc.Value) {
		case Composition:
			l.lintComposition(ctx, doc, onlyXRD)
		case Spec:
			l.lintSpec(ctx, doc, Document{})
		case SpecHolder:
			l.lintSpec(ctx, doc.Field("spec"), doc.Field("schemas"))
		}
	}
	if l.examined+len(l.findings) == 0 {
		return nil, errors.New("there is nothing to lint: no file holds a Composition, a spec or a Patch function config")
	}
	return l.findings, nil
}

func (l *Linter) read(paths []string) ([]Document, error) {
	found, err := l.Reader.Find(paths...)
	if err != nil {
		return nil, err
	}
	var documents []Document
	for _, name := range found.Files {
		inFile, err := l.Reader.All(name)
		if broken, isFileError := errors.AsType[*FileError](err); isFileError {
			l.findings = append(l.findings, broken.Diagnostics()...)
		} else if err != nil {
			return nil, err
		}
		for _, doc := range inFile {
			if doc.Kind() == document.Array {
				documents = append(documents, doc) // it is a spec, not a list of resources
			} else {
				documents = append(documents, doc.Flatten()...)
			}
		}
	}
	return documents, nil
}

func (l *Linter) lintComposition(ctx context.Context, composition Document, onlyXRD bool) {
	origins := Origins{}
	request := service.LintCompositionRequest{Composition: origins.Use("/composition", composition)}
	var others []Document // XRDs whose kinds the Composition may compose, as it does those of CRDs
	for _, xrd := range l.XRDs {
		if onlyXRD || defines(xrd.Value, composition.Value) {
			request.Definition = origins.Use("/definition", xrd)
		} else {
			others = append(others, xrd)
		}
	}
	request.CRDs = origins.UseAll("/crds", slices.Concat(others, l.CRDs))
	findings, err := l.Service.LintComposition(ctx, request, service.Options{})
	l.add(origins, findings, err)
}

func (l *Linter) lintSpec(ctx context.Context, spec, ownSchemas Document) {
	origins := Origins{}
	schema := func(role string, given Document) document.Value {
		if !given.Exists() {
			given = ownSchemas.Field(role)
		}
		return origins.Use("/schemas/"+role, given)
	}
	findings, err := l.Service.LintSpec(ctx, service.LintSpecRequest{
		Spec:    origins.Use("/spec", spec),
		Schemas: service.Schemas{Source: schema("source", l.SourceSchema), Target: schema("target", l.TargetSchema)},
	}, service.Options{})
	l.add(origins, findings, err)
}

// add lists each finding once, though every Composition that uses a broken CRD draws it.
func (l *Linter) add(origins Origins, findings []fault.Diagnostic, err error) {
	l.examined++
	if err != nil {
		findings = fault.From(err).Diagnostics()
	}
	for _, d := range findings {
		finding := origins.Place(d)
		key := fmt.Sprint(finding.Place, d.Code, d.Pointer, finding.Message)
		if !l.listed[key] {
			l.listed[key] = true
			l.findings = append(l.findings, finding)
		}
	}
}
