package runner

import (
	"bytes"
	"slices"
	"text/template/parse"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// A value that is built up in a loop would otherwise gather reads without end.
const mostReadsPerValue = 16

// Read is a field of the data that a template looked up.
type Read struct {
	parent *place
	key    string
}

// Path returns where in the data the field is.
func (read Read) Path() document.Path { return append(read.parent.path(), document.Key(read.key)) }

// Value returns the field as it was given. It is Absent if the field is missing.
func (read Read) Value() document.Value { return read.parent.value.Get(read.key) }

// leadsTo reports whether a place is the field, or lies inside it.
func (read Read) leadsTo(p *place) bool {
	for ; p.parent != nil; p = p.parent {
		if p.parent.original() == read.parent.original() && p.segment.Key == read.key {
			return true
		}
	}
	return false
}

// evaluateStatement evaluates the pipeline of an action or a condition, and gathers what it read.
func (r *run) evaluateStatement(pipe *parse.PipeNode) (binding, error) {
	outer := r.statement
	r.statement = pipe
	first := len(r.reads)
	value, err := r.evaluatePipeline(pipe)
	r.statement = outer
	if err != nil || len(r.reads) == first {
		return binding{value: value}, err
	}
	// A variable that only names a part of the data has not read it yet.
	if len(pipe.Decl) == 0 || r.placeOf(value) == nil {
		r.addToOutput(r.reads[first:])
	}
	result := binding{value: value, reads: r.readsSince(first)}
	if r.includes == 0 || len(r.reads) > mostReadsPerValue {
		r.reads = r.reads[:first] // otherwise they also count for the action that has the include
	}
	return result, nil
}

func (r *run) addToOutput(reads []Read) {
	const mostListed = 10_000
	if r.listed == nil {
		r.listed = map[Read]bool{}
	}
	for _, read := range reads {
		if !r.listed[read] && len(r.listed) < mostListed {
			r.listed[read] = true
			r.output.Reads = append(r.output.Reads, read)
		}
	}
}

// readsSince returns a copy of the latest reads, each once.
func (r *run) readsSince(first int) []Read {
	var distinct []Read
	for _, read := range r.reads[first:] {
		if len(distinct) < mostReadsPerValue && !slices.Contains(distinct, read) {
			distinct = append(distinct, read)
		}
	}
	return distinct
}

// use returns the value of a variable or the dot, and counts its reads as read again. That is not needed on
// the way to a field of the data, which has its own path.
func (r *run) use(b binding, forField bool) any {
	if len(b.reads) > 0 && (!forField || r.placeOf(b.value) == nil) {
		r.reads = append(r.reads, b.reads...)
	}
	return b.value
}

// noteRead records a lookup in the place of the one that led to it. A key that the template computed, and that
// the data lacks, is left out, because it may be a secret.
func (r *run) noteRead(entries dict, key string) {
	parent := r.placeOf(entries)
	if parent == nil || !r.template.Names(key) && !parent.value.Get(key).Exists() {
		return
	}
	if last := len(r.reads) - 1; last >= 0 && r.reads[last].leadsTo(parent) {
		r.reads[last] = Read{parent: parent, key: key}
		return
	}
	r.reads = append(r.reads, Read{parent: parent, key: key})
}

// lineConditions holds what the conditions on one line have read. It counts for what that line prints under them, as in
// `size: {{ if .big }}9{{ else }}1{{ end }}`.
type lineConditions struct {
	line  int
	reads []Read
}

func (r *run) addLineCondition(branch *parse.BranchNode, reads []Read) {
	line := r.template.Line(int(branch.Pos))
	if line == r.lineConditions.line && len(r.lineConditions.reads) < mostReadsPerValue {
		reads = slices.Concat(r.lineConditions.reads, reads)
	}
	r.lineConditions = lineConditions{line: line, reads: reads}
}

func (r *run) restoreLineConditions(outer lineConditions) { r.lineConditions = outer }

func (r *run) readsWithConditions(piece Piece) []Read {
	if r.lineConditions.line == 0 || r.template.Line(piece.Source()) != r.lineConditions.line {
		return piece.Reads
	}
	if text, isText := piece.node.(*parse.TextNode); isText && bytes.ContainsRune(text.Text, '\n') {
		return nil
	}
	return slices.Concat(r.lineConditions.reads, piece.Reads)
}
