package edit

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

func (d describer) around(entry yaml.Entry) entryText {
	if entry.Parent.Style == yaml.FlowPair {
		return entryText{} // the comments are the pair's
	}
	start := d.text.pastInlineComments(entry.Entry)
	if start > entry.Entry {
		start = d.text.skipBlanks(start)
	}
	t := entryText{name: entry.Name, prefix: d.file.Text[entry.Entry:start]}
	t.suffix = d.file.Text[entry.End:d.text.pastInlineComments(entry.End)]
	if keyStart, keyEnd, isSimple := d.text.keySpan(entry.Node); isSimple {
		t.key = d.file.Text[keyStart:keyEnd]
	}
	if gap := string(d.text[entry.Lead:d.text.skipBlanks(entry.Lead)]); !d.text.endsLine(entry.Lead) && !strings.Contains(gap, "\t") {
		t.gap = gap
	}
	if at, has := d.lineComment(entry); has {
		t.comment = dedented(d.file.Text[at:d.text.end(at)], d.column(entry))
		if d.text.skipBlanks(at) == at {
			t.comment = " " + t.comment
		}
	}
	t.loose, t.above = d.linesAbove(entry)
	if !isBlock(entry.Node) && entry.Lead < entry.Start {
		t.above += d.commentsIn(entry.Lead, entry.Start)
	}
	return t
}

// lineComment returns where the blanks before an entry's line comment start.
func (d describer) lineComment(entry yaml.Entry) (at int, has bool) {
	at = d.text.commentPlace(entry.Node)
	if !isBlock(entry.Parent) && d.text.nextByte(at) == ',' {
		at = d.text.skipBlanks(at) + len(",")
	}
	return at, d.text.commentFollows(at)
}

func (d describer) linesAbove(entry yaml.Entry) (loose, above string) {
	parent := entry.Parent
	start := entry.Entry
	if d.text.startsLine(start) {
		start = d.text.entryStart(parent, entry.Index)
		above = wholeLines(d.file.Text[start:d.text.skipBlanksBack(entry.Entry)], len(d.text.indentation(entry.Entry)))
	}
	switch {
	case !isBlock(parent):
		return d.commentsIn(d.pastEntry(parent, entry.Index-1), start), above
	case entry.Index > 0:
		return wholeLines(d.file.Text[min(d.text.next(parent.Children()[entry.Index-1].End), start):start], int(parent.Indent)), above
	case isBlockRoot(parent) || !d.text.startsLine(entry.Entry):
		return "", above
	default:
		return wholeLines(d.file.Text[min(d.text.next(leadEnd(parent)), start):start], int(parent.Indent)), above
	}
}

// pastEntry returns the end of an entry in brackets with its line comment, or for atFront the opening bracket.
func (d describer) pastEntry(parent *yaml.Node, i int) int {
	if i == atFront {
		return parent.Start
	}
	if at, has := d.lineComment(yaml.Entry{Node: &parent.Children()[i], Parent: parent}); has {
		return d.text.end(at)
	}
	return parent.Children()[i].End
}

// commentsIn returns the comments that end a line in a stretch that holds no scalar, each as a line of its own.
func (d describer) commentsIn(start, end int) string {
	var comments strings.Builder
	for start < end {
		length := strings.IndexByte(string(d.text[start:end]), '#')
		if length < 0 {
			break
		}
		at := start + length
		start = d.text.end(at)
		comments.WriteString(dedented(d.file.Text[at:start], len(d.text.indentation(at))) + "\n")
	}
	return comments.String()
}

// commentPlace returns the offset that a value's line comment follows.
func (l lines) commentPlace(n *yaml.Node) int {
	switch {
	case isBlock(n):
		return leadEnd(n)
	case n.Style.IsBlockScalar():
		return l.headerEnd(n)
	default:
		return l.pastInlineComments(n.End)
	}
}

// keySpan returns where an entry's key is written, if that is one token before a colon, with no anchor or alias.
func (l lines) keySpan(n *yaml.Node) (start, end int, isSimple bool) {
	if !n.HasColon || n.IsMerge || n.Key != nil && isAnchorOrAlias(n.Key) || l[n.Entry] == '?' {
		return 0, 0, false
	}
	const padding = " \t\x00"
	key := strings.TrimRight(string(l[n.Entry:n.Lead-len(":")]), padding)
	end = n.Entry + len(key)
	key = strings.TrimLeft(key, padding)
	return end - len(key), end, key != "" && !strings.ContainsAny(key, "\r\n")
}

var toLineFeeds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// dedented takes up to so many blanks off each line but the first, and ends lines in LF.
func dedented(text string, width int) string {
	if !strings.ContainsAny(text, "\r\n") {
		return text
	}
	var out strings.Builder
	for line := range strings.Lines(toLineFeeds.Replace(text)) {
		if out.Len() > 0 {
			line = line[min(len(line)-len(strings.TrimLeft(line, " \t")), width):]
		}
		out.WriteString(line)
	}
	return out.String()
}

// wholeLines is dedented for the first line too, and ends the last.
func wholeLines(text string, width int) string {
	if text == "" {
		return ""
	}
	return strings.TrimSuffix(dedented("\n"+text, width)[1:], "\n") + "\n"
}

// indented undoes dedented. Empty lines stay empty.
func indented(text, indent string) string {
	if indent == "" || !strings.Contains(text, "\n") {
		return text
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		if out.Len() > 0 && line != "\n" {
			out.WriteString(indent)
		}
		out.WriteString(line)
	}
	return out.String()
}
