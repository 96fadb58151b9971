package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// Splice puts Text in the place of Length bytes at Offset.
type Splice struct {
	Offset, Length int
	Text           string
}

func (s Splice) end() int { return s.Offset + s.Length }

func (e *editor) splice(start, end int, text string) {
	const bytesPerSplice = 32
	if e.err != nil || start == end && text == "" {
		return
	}
	e.stop(e.budget.Grow(len(text)+bytesPerSplice, 0))
	e.madeSplices++
	e.splices = append(e.splices, Splice{Offset: start, Length: end - start, Text: text})
}

func (e *editor) insert(at int, text string) { e.splice(at, at, text) }

func (e *editor) delete(start, end int) { e.splice(start, end, "") }

// inOrder sorts splices and joins those that touch, in place. Insertions at one offset stay in the order of their
// making, which is innermost first.
func inOrder(splices []Splice) []Splice {
	slices.SortStableFunc(splices, func(a, b Splice) int {
		return cmp.Or(cmp.Compare(a.Offset, b.Offset), cmp.Compare(a.Length, b.Length))
	})
	joined := splices[:0]
	for len(splices) > 0 {
		first := splices[0]
		end := first.end()
		touching := 1
		for ; touching < len(splices) && splices[touching].Offset <= end; touching++ {
			end = max(end, splices[touching].end())
		}
		joined = append(joined, Splice{Offset: first.Offset, Length: end - first.Offset, Text: joinTexts(splices[:touching])})
		splices = splices[touching:]
	}
	return joined
}

func joinTexts(splices []Splice) string {
	if len(splices) == 1 {
		return splices[0].Text
	}
	var text strings.Builder
	for _, s := range splices {
		text.WriteString(s.Text)
	}
	return text.String()
}

// spliced returns text from start on, with the splices made.
func spliced(text string, start int, splices []Splice) string {
	size := len(text) - start
	for _, s := range splices {
		size += len(s.Text) - s.Length
	}
	var out strings.Builder
	out.Grow(max(size, 0))
	for _, s := range splices {
		out.WriteString(text[start:s.Offset])
		out.WriteString(s.Text)
		start = s.end()
	}
	out.WriteString(text[start:])
	return out.String()
}

// finalSplices returns the lists of splices that may make the edit in the file's own text, to be tried in order.
//
// The editor works on a text whose last line is ended. If the file's is not, it should stay so, unless a block
// scalar comes to stand last and needs the line break for its value.
func (e *editor) finalSplices() [][]Splice {
	size := len(e.file.Text)
	added := string(e.text[size:])
	splices := inOrder(e.splices)
	if added == "" || len(splices) == 0 {
		return [][]Splice{splices}
	}
	last := splices[len(splices)-1]
	if last.end() <= size {
		return [][]Splice{splices, append(slices.Clone(splices), Splice{Offset: size, Text: added})}
	}
	splices = splices[:len(splices)-1]
	if last.Offset > size {
		last = Splice{Offset: size, Text: added + last.Text}
		splices = e.stripLastBlockScalar(splices)
	}
	last.Length = size - last.Offset
	unended := last
	unended.Text = last.Text[:len(last.Text)-len(finalBreak(last.Text))]
	if last.Text == "" {
		unended.Offset -= len(finalBreak(string(e.text[:last.Offset])))
		unended.Length = size - unended.Offset
	}
	return [][]Splice{append(slices.Clone(splices), unended), append(splices, last)}
}

// stripLastBlockScalar keeps a block scalar that ended the file from gaining the line break that now follows it.
func (e *editor) stripLastBlockScalar(splices []Splice) []Splice {
	last := lastLeaf(&e.file.Documents[len(e.file.Documents)-1])
	if !last.Style.IsBlockScalar() || last.End != len(e.file.Text) || e.rewritten == last {
		return splices
	}
	header := string(e.text[last.Start:e.text.headerEnd(last)])
	if strings.Contains(header, "-") {
		return splices
	}
	stripping := strings.ReplaceAll(header, "+", "") + "-"
	return inOrder(append(splices, Splice{Offset: last.Start, Length: len(header), Text: stripping}))
}

// lastLeaf returns the innermost node that ends where n does.
func lastLeaf(n *yaml.Node) *yaml.Node {
	for !isInBrackets(n) && len(n.Children()) > 0 && n.Children()[len(n.Children())-1].End == n.End {
		n = &n.Children()[len(n.Children())-1]
	}
	return n
}
