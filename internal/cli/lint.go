package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

type lintCommand struct {
	Files []string `arg:"" name:"file" sep:"none" help:"Files or folders of Compositions, specs and Patch function configs. XRDs and CRDs among them are used."`

	XRD     []string    `name:"xrd" sep:"none" placeholder:"FILE" help:"The XRD of the Compositions, or the schema of a spec's source."`
	CRDs    []string    `name:"crds" sep:"none" placeholder:"PATH" help:"A file or folder of CRDs. If it holds just one, that is also the schema of a spec's target."`
	Schemas schemaFlags `embed:""`
	Output  string      `short:"o" enum:"text,json" default:"text" placeholder:"FORMAT" help:"text or json."`
}

func (*lintCommand) Help() string {
	return `Prints a line for each finding, and exits 1 if any is an error, or with --strict a warning.

Examples:

  patchbay lint composition.yaml --xrd xrd.yaml --crds crds/
  patchbay lint apis/*/ --crds crds/ --output json
  patchbay lint patches.yaml --source-schema xrd.yaml --target-schema bucket-crd.yaml`
}

// linting is a lint command at work.
type linting struct {
	*lintCommand
	*session
	xrds, crds                 []input
	sourceSchema, targetSchema input
	findings                   []located
	listed                     map[string]bool
}

func (c *lintCommand) Run(s *session) error {
	l := linting{lintCommand: c, session: s, listed: map[string]bool{}}
	if err := l.readSchemas(); err != nil {
		return s.failToRead(err)
	}
	documents, err := l.readDocuments()
	if err != nil {
		return err
	}
	requests := l.requestsFor(documents)
	if len(requests)+len(l.findings) == 0 {
		return errors.New("there is nothing to lint: no file holds a Composition, a spec or a Patch function config")
	}
	for _, request := range requests {
		l.examine(request)
	}
	if l.print(); slices.ContainsFunc(l.findings, l.fails) {
		return errReported
	}
	return nil
}

func (l *linting) readSchemas() (err error) {
	if l.xrds, err = l.readDefinitions(l.XRD); err != nil {
		return err
	}
	if l.crds, err = l.readDefinitions(l.CRDs); err != nil {
		return err
	}
	if l.sourceSchema, err = l.readSchema(l.Schemas.SourceSchema, l.xrds); err != nil {
		return err
	}
	l.targetSchema, err = l.readSchema(l.Schemas.TargetSchema, l.crds)
	return err
}

// readSchema falls back on a definition that is the only one of its flag.
func (l *linting) readSchema(name string, definitions []input) (input, error) {
	if name == "" && len(definitions) == 1 {
		return definitions[0], nil
	}
	return l.readOne(name)
}

// readDocuments makes a finding of a file that does not parse, and goes on to the next.
func (l *linting) readDocuments() (documents []input, err error) {
	names, err := filesAt(l.Files)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		inFile, err := l.readStream(name)
		if broken, isFileError := errors.AsType[*fileError](err); isFileError {
			l.findings = append(l.findings, broken.diagnostics()...)
		} else if err != nil {
			return nil, err
		}
		for _, doc := range inFile {
			if doc.Kind() == document.Array {
				documents = append(documents, doc) // it is a spec, not a list of resources
			} else {
				documents = append(documents, doc.flatten()...)
			}
		}
	}
	return documents, nil
}

func (l *linting) requestsFor(documents []input) (requests []*request) {
	onlyXRD := len(l.xrds) == 1 && len(documents) == 1
	for _, doc := range documents {
		switch doc.Get("kind").Str() {
		case schema.XRDKind:
			l.xrds = append(l.xrds, doc)
		case schema.CRDKind:
			l.crds = append(l.crds, doc)
		}
	}
	for _, doc := range documents {
		switch kind := doc.Get("kind").Str(); {
		case kind == "Composition" || kind == "CompositionRevision":
			requests = append(requests, l.compositionRequest(doc, onlyXRD))
		case doc.Kind() == document.Array || kind == "" && doc.Get("patches").Or(doc.Get("patchSets")).Exists():
			requests = append(requests, l.specRequest(doc, input{}))
		case doc.Get("apiVersion").Str() == "fn.patchbay.dev/v1" || kind == "" && doc.Get("spec").Exists():
			requests = append(requests, l.specRequest(doc.field("spec"), doc.field("schemas")))
		}
	}
	return requests
}

// compositionRequest takes the XRD that defines the Composition's kind. The one XRD of one Composition is
// taken whatever it defines, since a mismatch there is worth a finding.
func (l *linting) compositionRequest(composition input, onlyXRD bool) *request {
	request := newRequest()
	request.set(composition, "composition")
	composes := composition.Dig("spec", "compositeTypeRef")
	var others []input // XRDs that a Composition may compose, as it does the kinds of CRDs
	for _, xrd := range l.xrds {
		if onlyXRD || defines(xrd.Value, composes) {
			request.set(xrd, "definition")
		} else {
			others = append(others, xrd)
		}
	}
	request.setList("crds", append(others, l.crds...))
	return request
}

// specRequest takes the schemas of a whole /v1/patch request, unless a flag gives others.
func (l *linting) specRequest(spec, schemas input) *request {
	request := newRequest()
	request.set(spec, "spec")
	request.set(schemas, "schemas")
	request.set(l.sourceSchema, "schemas", "source")
	request.set(l.targetSchema, "schemas", "target")
	return request
}

func defines(xrd, typeReference document.Value) bool {
	group, _, _ := strings.Cut(typeReference.Get("apiVersion").Str(), "/")
	return xrd.Dig("spec", "group").Str() == group && xrd.Dig("spec", "names", "kind").Str() == typeReference.Get("kind").Str()
}

func (l *linting) examine(request *request) {
	reply, err := l.service.Lint(context.Background(), request.body.Value())
	if err != nil {
		l.add(request, fault.From(err).Diagnostics())
		return
	}
	l.add(request, reply.Findings)
}

// add lists each finding once, though every Composition that uses a broken CRD draws it.
func (l *linting) add(request *request, findings []fault.Diagnostic) {
	for _, d := range findings {
		finding := request.place(d)
		key := fmt.Sprint(finding)
		if !l.listed[key] {
			l.listed[key] = true
			l.findings = append(l.findings, finding)
		}
	}
}

func (l *linting) fails(finding located) bool {
	return finding.Severity == fault.SeverityError || l.strict && finding.Severity == fault.SeverityWarning
}

func (l *linting) print() {
	if l.Output == "text" {
		for _, finding := range l.findings {
			l.stdout.tellInFull(finding)
		}
		return
	}
	w := document.NewWriter(nil, math.MaxInt).Open('{').Key("findings").Open('[')
	for _, f := range l.findings {
		if w.Open('{'); f.place.file != "" {
			w.Key("file").String(f.place.file).Key("line").Int(f.place.line)
		}
		w.Key("severity").String(string(f.Severity)).Key("code").String(string(f.Code))
		w.Key("pointer").String(f.Pointer).Key("message").String(f.Text(true)).Close('}')
	}
	l.stdout.document(l.toJSON(document.FromWriter(w.Close(']').Close('}'))))
}
