package edit

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// A value that takes the place of another brings its comments, but those of the place prevail. They may be markers
// for other programs, which a second comment on their line would break.

// adoptComment gives a node the line comment of its new value.
func (e *editor) adoptComment(n *yaml.Node, t *written) {
	if t.comment == "" || e.inFlow() || e.parent() == nil || e.lacksColon(n) {
		return
	}
	if at := e.text.commentPlace(n); e.text.breakFollows(at) {
		e.insert(at, t.comment)
	}
}

// adoptCommentsAbove is adoptComment for the lines above an entry.
func (e *editor) adoptCommentsAbove(parent, child *yaml.Node, t *written) {
	if t.above == "" || !isBlock(parent) || !e.text.startsLine(child.Entry) {
		return
	}
	start := e.text.skipBlanksBack(child.Entry)
	if e.text.aboveComments(child.Entry, 0) < start || !e.hasRoom(t.above, int(parent.Indent)) {
		return
	}
	// The splice takes in the entry's first byte, so that it sorts after any new entries that go before this one.
	text := indented(strings.TrimLeft(t.above, " \t")+string(e.text[child.Entry:child.Entry+1]), spaces(int(parent.Indent)))
	e.splice(child.Entry, child.Entry+1, e.text.withBreaks(text, child.Entry))
}
