package gotemplate

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/gotemplate/runner"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

var annotationsPath = document.Keys("metadata", "annotations")

// manifest is one document that the template printed.
type manifest struct {
	*rendering
	start  int // in the output
	text   string
	object document.Value

	isStatus bool       // its status went into the XR
	spans    *yaml.Node // see root
}

// check refuses what the real function cannot decode.
func (m *manifest) check() error {
	if m.object.Kind() != document.Object {
		return m.fail(nil, "a document must be an object, and this one is %s", m.object.Kind())
	}
	if m.object.Get("kind").Str() == "" {
		return m.fail(document.Keys("kind"), "a document must have a kind")
	}
	if strings.Count(m.object.Get("apiVersion").Str(), "/") > 1 {
		return m.fail(document.Keys("apiVersion"), "an apiVersion can hold only one /")
	}
	if metadata := m.object.Get("metadata"); metadata.IsSet() && metadata.Kind() != document.Object {
		return m.fail(document.Keys("metadata"), "metadata must be an object, and is %s", metadata.Kind())
	}
	annotations := m.object.At(annotationsPath)
	if annotations.Exists() && annotations.Kind() != document.Object {
		return m.fail(annotationsPath, "metadata.annotations must be an object, and is %s", annotations.Kind())
	}
	for key, value := range annotations.Members() {
		if value.Kind() != document.String {
			return m.fail(annotationPath(key), "the annotation %s must be a string, and is read as %s; quote it", m.keyText(annotationPath(key)), value.Kind())
		}
	}
	return nil
}

func annotationPath(key string) document.Path { return document.Keys("metadata", "annotations", key) }

// root returns the places of the values. Few renders need them, so the text is read again when one does.
func (m *manifest) root() *yaml.Node {
	if m.spans == nil {
		m.spans = &yaml.Node{}
		reader := yaml.Reader{Limits: m.budget.Limits, AsKubectl: true}
		if file, err := reader.Parse(m.text); err == nil && len(file.Documents) > 0 {
			m.spans = &file.Documents[0]
		}
	}
	return m.spans
}

// nearest returns the node at a path, or that of the nearest parent which is there.
func (m *manifest) nearest(path document.Path) *yaml.Node {
	node := m.root()
	for _, segment := range path {
		child := node.Child(segment)
		if child == nil {
			break
		}
		node = child
	}
	return node
}

// lineAt returns the line of the template that printed a value, or its key if the value has lines of its own.
func (m *manifest) lineAt(node *yaml.Node) int {
	startsBelowKey := node.Style == yaml.BlockMap || node.Style == yaml.BlockList || node.Start == node.End
	if startsBelowKey && node != m.root() {
		return m.output.Line(m.start + node.Entry)
	}
	return m.output.Line(m.start + node.Start)
}

// lineOf is lineAt for the value at a path, or for the nearest parent which is there.
func (m *manifest) lineOf(path document.Path) int { return m.lineAt(m.nearest(path)) }

func (m *manifest) piecesOf(node *yaml.Node) []runner.Piece {
	return m.output.PiecesIn(m.start+node.Start, m.start+node.End)
}

// At says which line of the template printed a field, and what it read to do so.
func (m *manifest) At(path document.Path) pipeline.Origin {
	const mostReads = 32
	node := m.nearest(path)
	source, line := m.program.find(m.lineAt(node))
	var reads []runner.Read
	if node != m.root() && len(node.Children()) == 0 {
		for _, piece := range m.output.PiecesIn(m.start+node.Entry, m.start+node.End) {
			if len(reads) < mostReads {
				reads = append(reads, piece.Reads...)
			}
		}
	}
	return pipeline.Origin{Pointer: source.pointer, Line: line, File: source.file, Reads: m.traceReads(reads)}
}

// statusOrigins credits a manifest with the fields of the XR that it holds.
type statusOrigins struct {
	manifest *manifest
	earlier  pipeline.Provenance
}

func (s statusOrigins) At(path document.Path) pipeline.Origin {
	if s.earlier != nil && !s.manifest.object.At(path).Exists() {
		return s.earlier.At(path)
	}
	return s.manifest.At(path)
}

func (m *manifest) fail(path document.Path, format string, args ...any) error {
	failed := pipeline.Fatal("", format, args...)
	failed.Faults[0].Line = m.lineOf(path)
	return failed
}

// warnOfDefect tells of a place where the real function does something that its author is unlikely to mean.
func (m *manifest) warnOfDefect(path document.Path, format string, args ...any) {
	if !m.hasReportedEnough() {
		m.report(m.lineOf(path), fault.Warning(fault.FunctionDefect, "", format, args...))
	}
}
