package cli

import (
	"bufio"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// patchOutput takes the pieces of files as they are patched, and holds back all that it would print or write
// until every one has succeeded.
type patchOutput struct {
	*patchCommand
	*session
	several bool // files, which then make one stream

	spool  workspace.Spool
	stream yamlStream

	file         workspace.FileEdit // so far, where the whole of it is needed
	fileChanged  bool
	changed      []string
	replacements []files.Replacement
}

const spooledAtOnce = 64 << 10

func (c *patchCommand) newOutput(s *session, several bool) *patchOutput {
	o := &patchOutput{patchCommand: c, session: s, several: several}
	o.stream.out = &printer{Writer: bufio.NewWriterSize(&o.spool, spooledAtOnce), terminal: s.stdout.terminal, colour: s.stdout.colour}
	return o
}

func (o *patchOutput) add(e workspace.Edited, piece stream.Piece) error {
	o.fileChanged = o.fileChanged || e.Changed()
	switch {
	case o.InPlace || o.Diff:
		o.file.Add(e)
	case !o.Check:
		if err := o.print(e, piece); err != nil {
			return err
		}
	}
	if piece.IsLast {
		o.endFile(e.File.Name)
	}
	return nil
}

func (o *patchOutput) endFile(name string) {
	if o.fileChanged {
		o.changed = append(o.changed, name)
	}
	if o.fileChanged && o.InPlace {
		o.replacements = append(o.replacements, o.file.Replacement())
	}
	if o.fileChanged && o.Diff {
		o.stream.out.diff(o.file.Diff())
	}
	o.file = workspace.FileEdit{}
	o.fileChanged = false
}

func (o *patchOutput) print(e workspace.Edited, piece stream.Piece) error {
	format := formats[o.Output]
	if format == document.JSON || format == document.YAML && e.Before.Format != document.YAML {
		if err := e.Before.Source.CheckNoRepeats("one of two values would be lost"); err != nil {
			return &workspace.FileError{Name: e.File.Name, Cause: document.MoveDown(err, piece.LinesBefore)}
		}
		return o.printValues(&o.stream, e.After.Values, format)
	}
	if piece.LinesBefore == 0 {
		o.stream.add(o.textOf(e, o.several))
	} else {
		o.stream.goOn(o.textOf(e, o.several))
	}
	return nil
}

// release prints or writes what has been held back. Under --check, a change is a failure.
func (o *patchOutput) release() error {
	switch {
	case o.InPlace:
		return files.Replace(o.replacements)
	case o.Check && len(o.changed) > 0:
		for _, name := range o.changed {
			o.stdout.line(plain.of(name))
		}
		return errReported
	}
	if err := o.stream.out.Flush(); err != nil {
		return err
	}
	return o.spool.Release(o.stdout)
}
