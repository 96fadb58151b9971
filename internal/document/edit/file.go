// Package edit changes the text of a YAML or JSON file so that it holds new values, and moves no other byte.
//
// It compares each document with its new value, and turns the differences into splices. A value knows where it was read,
// so one that was moved, copied or hidden behind an alias is written with its own text. Unless the splices are of the
// simplest kinds it reads the new text again, and returns none that does not read as the new values.
package edit

import (
	"errors"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// File is a text that is open for editing. Its Text is UTF-8, with the byte order mark if it was saved so with one.
type File struct {
	*yaml.File
	// HasRespeltKeys says that kubectl reads some key as another text than its spelling.
	HasRespeltKeys bool

	reader  yaml.Reader
	saved   string
	isBlank bool // its one document is not written
}

// Open reads a file as people save it. Its keys go by their spelling, so that a step reaches `on` by that name.
// steps is the spec that will be run on it, or Absent: see keyNames.
func Open(reader yaml.Reader, saved string, format document.Format, steps document.Value) (*File, error) {
	text, err := document.DecodeText(saved)
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(saved, document.ByteOrderMark) {
		text = saved
	}
	reader.JSONComments = true
	reader.OnDemand = true
	file := &File{reader: reader, saved: saved}
	file.reader.KeyName = keyNames(steps)
	reader.KeyName = func(spelling, kubectlName string) string {
		file.HasRespeltKeys = true
		return file.reader.KeyName(spelling, kubectlName)
	}
	if file.File, err = reader.ParseAs(text, format); err != nil {
		return nil, err
	}
	return file, nil
}

// Change gives a document, or a place in it, a new value.
type Change struct {
	Document int
	Path     document.Path
	Value    document.Value
}

// Aliases says what becomes of an alias when the value of its anchor changes.
type Aliases uint8

// An alias that keeps its value is spelt out. One that follows stays an alias.
const (
	KeepAliases Aliases = iota
	FollowAliases
)

// Result is a file after an edit.
type Result struct {
	Text    string
	Splices []Splice // that make Text of the file's, in order
	// Values are the documents as Text holds them. Aliases that follow make them differ from what was asked.
	Values         []document.Value
	ChangedAnchors []Anchor

	saved string
}

// Saved returns the text in the encoding that the file was saved in.
func (r *Result) Saved() string {
	if len(r.Splices) == 0 {
		return r.saved
	}
	return document.EncodeLike(r.saved, r.Text)
}

// Apply returns the text with the changes made. The file stays as it was.
func (f *File) Apply(budget *limit.Budget, changes []Change, aliases Aliases) (*Result, error) {
	wanted := f.withChanges(changes)
	if f.isBlank {
		return f.fill(budget, wanted[0])
	}
	for _, cautious := range []bool{false, true} {
		e := newEditor(f.File, budget, aliases, cautious)
		e.splices = make([]Splice, 0, 2*len(changes))
		expected := e.documents(wanted)
		if e.err != nil {
			return nil, e.err
		}
		if e.isSimple() {
			splices := inOrder(e.splices)
			return &Result{Text: spliced(f.Text, 0, splices), Splices: splices, Values: expected, saved: f.saved}, nil
		}
		result, err := f.check(budget, e.finalSplices(), expected)
		if err == nil {
			result.ChangedAnchors = e.changedAnchors
		}
		if !errors.Is(err, errUnwritable) {
			return result, err
		}
	}
	return nil, errUnwritable
}

var errUnwritable = fault.Failed("the change cannot be written into this text so that it reads back the same")

func (f *File) withChanges(changes []Change) []document.Value {
	drafts := make([]document.Draft, len(f.Documents))
	for i := range drafts {
		drafts[i] = document.NewDraft(f.Documents[i].Value)
	}
	for _, change := range changes {
		drafts[change.Document].Set(change.Path, change.Value)
	}
	values := make([]document.Value, len(drafts))
	for i := range drafts {
		values[i] = drafts[i].Value().Or(document.NewNull())
	}
	return values
}
