package engine

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/engine/guard"
	"github.com/patchbay-dev/patchbay/internal/engine/search"
	"github.com/patchbay-dev/patchbay/internal/expr/cel"
	"github.com/patchbay-dev/patchbay/internal/kube"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// Document is a document that steps read and write.
type Document struct {
	draft   document.Draft
	written bool
}

// NewDocument starts from a value, which is never changed.
func NewDocument(v document.Value) *Document { return &Document{draft: document.NewDraft(v)} }

// DocumentOf takes a draft over, so that steps do not copy again what it has copied.
func DocumentOf(draft document.Draft) *Document { return &Document{draft: draft} }

// Value returns the document as it stands.
func (d *Document) Value() document.Value { return d.draft.Value() }

// At returns one field as it stands. Unlike Value, it leaves the rest of the document free to be edited in place.
func (d *Document) At(path document.Path) document.Value {
	v := d.draft.Peek().At(path)
	v.Seal()
	return v
}

// Written reports whether a step has written to the document, even a value that was there already.
func (d *Document) Written() bool { return d.written }

// Documents holds a document for each Role.
type Documents [trace.Environment + 1]*Document

// Scope is what one program runs on.
type Scope struct {
	// Steps read from Read and write to Write. In a patch they are the same documents; in a render
	// they are the observed and the desired ones. A step that reads a nil document is skipped.
	Read, Write Documents

	// Merger does the steps that merge as Kubernetes does.
	Merger kube.Merger
	// Guard binds every step. It may be nil.
	Guard *guard.Guard
	// Secrets marks what steps write to each document. The documents come with their marks. It may hold nil.
	Secrets [trace.Environment + 1]*secret.Places
	// Typing types the texts that SearchReplace and Assignments put.
	Typing search.Typing
	// Resource and PipelineStep are repeated in each trace entry.
	Resource, PipelineStep string
	// RequiredOnlyWarns skips a step whose Required field is missing, with a warning, where it would block.
	RequiredOnlyWarns bool
	// InComposition has formats and transforms print what Crossplane would: null as Go does, with a warning, and a
	// number without its spelling.
	InComposition bool
	// TargetIsValue says that the target was sent as a value of its own, and is no part of a text or a list.
	TargetIsValue bool
	// RefuseEncrypted fails a step that would change an encrypted document in a string, where it would be skipped.
	RefuseEncrypted bool
	// SuspectSwap warns when a missing field is in the other document.
	SuspectSwap bool

	// These may be nil.

	// History is told of each write to the target.
	History *compare.History
	// SecretTexts gets each string of the target that is opened, and has a secret inside.
	SecretTexts secret.Values
	// SourceWrites also gets the writes to the source, which several programs share.
	SourceWrites *Writes
	// SourceMayHave reports whether a field of the source is spelt right, though it is missing for now.
	SourceMayHave func(document.Path) bool
	// AfterPatch is told of each FieldPatch that is applied.
	AfterPatch func(Flow) error
}

// InPlace is room for the three documents that the steps of a patch both read and write.
type InPlace [len(Documents{})]Document

// Start gives the documents new values.
func (p *InPlace) Start(source, target, environment document.Value) Documents {
	p[trace.Source] = Document{draft: document.NewDraft(source)}
	p[trace.Target] = Document{draft: document.NewDraft(target)}
	p[trace.Environment] = Document{draft: document.NewDraft(environment)}
	return Documents{&p[0], &p[1], &p[2]}
}

var emptyObject = document.NewObject()

// Visible returns the documents as an expression sees them, where one that is not there is empty.
// They are valid until the next write.
func (s *Scope) Visible() cel.Documents {
	peek := func(role trace.Role) document.Value {
		if s.Read[role] == nil {
			return emptyObject
		}
		return s.Read[role].draft.Peek().Or(emptyObject)
	}
	return cel.Documents{Source: peek(trace.Source), Target: peek(trace.Target), Environment: peek(trace.Environment)}
}
