package edit

import (
	"strings"
	"unicode"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Mark says how a field is to be written, where its value does not.
type Mark struct {
	Document     int
	Path         document.Path
	SingleQuotes bool    // in the place of double ones, if they can hold the string
	Comment      *string // for the end of its line
}

// Restyle returns the text with the marks made, and no value changed. Marks behind an alias are left out, and
// JSON takes none.
func (f *File) Restyle(budget *limit.Budget, marks []Mark) (*Result, error) {
	r := restyler{editor: newEditor(f.File, budget, KeepAliases, false)}
	var tree document.PathTree[Mark] // its first level is the documents
	for _, mark := range marks {
		tree.At(document.Path{document.Index(mark.Document)}).At(mark.Path).Value = mark
	}
	for i := 0; i < len(f.Documents) && f.Format == document.YAML; i++ {
		r.visit(&f.Documents[i], tree.Child(document.Index(i)))
		r.writeComment()
	}
	if r.err != nil {
		return nil, r.err
	}
	return f.check(budget, r.finalSplices(), f.Values())
}

// restyler holds a comment back until the walk leaves its line, since more values may stand on that line.
type restyler struct {
	*editor
	comment          *string
	lastEnd, lineEnd int // of the last value on the comment's line, and of that line
}

func (r *restyler) visit(n *yaml.Node, tree *document.PathTree[Mark]) {
	if tree == nil && r.comment == nil {
		return
	}
	var mark Mark
	if tree != nil {
		mark = tree.Value
	}
	if isBlock(n) {
		r.passToken(n.Entry, leadEnd(n), mark.Comment)
	}
	for i := range n.Children() {
		child := &n.Children()[i]
		switch {
		case n.Style.IsList():
			r.visit(child, tree.Child(document.Index(i)))
		case child.IsMerge:
			r.visit(child, tree)
		default:
			r.visit(child, tree.Child(document.Key(child.Name)))
		}
	}
	switch {
	case n.Style.IsBlockScalar():
		r.passToken(n.Start, r.text.headerEnd(n), mark.Comment)
	case n.Value.IsContainer() && n.Style != yaml.Alias && !isBlock(n):
		r.passToken(n.End-1, n.End, mark.Comment)
	case !isBlock(n):
		if mark.SingleQuotes && n.Style == yaml.DoubleQuoted {
			r.splice(n.Start, n.End, quote(n.Text, yaml.SingleQuoted))
		}
		r.passToken(n.Start, n.End, mark.Comment)
	}
}

// passToken moves over a token, which may bring a comment of its own.
func (r *restyler) passToken(start, end int, comment *string) {
	if start > r.lineEnd {
		r.writeComment()
	}
	if comment != nil {
		r.comment = comment
	}
	if r.comment == nil {
		return
	}
	r.lastEnd = end
	if end >= r.lineEnd {
		r.lineEnd = r.text.end(end)
	}
}

func (r *restyler) writeComment() {
	if r.comment == nil {
		return
	}
	text := commentText(*r.comment)
	r.comment = nil
	if old := strings.IndexByte(string(r.text[r.lastEnd:r.lineEnd]), '#'); old < 0 {
		r.splice(max(r.text.skipBlanksBack(r.lineEnd), r.lastEnd), r.lineEnd, " "+text)
	} else if string(r.text[r.lastEnd+old:r.lineEnd]) != text {
		r.splice(r.lastEnd+old, r.lineEnd, text)
	}
}

func commentText(text string) string {
	oneLine := strings.TrimSpace(strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text))
	if strings.HasPrefix(oneLine, "#") {
		return oneLine
	}
	return strings.TrimSpace("# " + oneLine)
}
