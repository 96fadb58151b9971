package runner

import (
	"fmt"
	"sort"
	"strconv"
	"text/template/parse"
)

// NoValue is what a template prints for a missing field or a null.
const NoValue = "<no value>"

// Output is what a template printed, and how it came about.
type Output struct {
	Text   string
	Pieces []Piece // in order, and without gaps
	Reads  []Read  // each field that the template used
	Misses []Miss
	// Unrepeatable lists the first use of the real clock, and of random values.
	Unrepeatable []Use

	template     *Template
	emptyStrings []Piece        // in order; they are not among the Pieces
	notations    map[int]string // by the start of a piece; see NotationOf
	secrets      []int          // the positions of the Pieces that are secret
}

// Piece is the part of the output that one action or one stretch of text printed. An include is one piece.
type Piece struct {
	Start, End int
	Reads      []Read // what the action's value was made from
	IsString   bool   // an action printed it, from a string

	isSecret bool
	node     parse.Node
}

// IsAction tells an action from the text around it.
func (p Piece) IsAction() bool { return p.node.Type() == parse.NodeAction }

// Source returns where in the template's text the piece is written.
func (p Piece) Source() int { return int(p.node.Position()) }

// Action returns the action as the template spells it, cut short if it is long.
func (p Piece) Action() string {
	if action, ok := p.node.(*parse.ActionNode); ok {
		return abbreviate(action.Pipe.String())
	}
	return ""
}

// PrintsYAML reports whether the action is one that is meant to print YAML or JSON, and not a value.
func (p Piece) PrintsYAML() bool {
	return calls(p.node, "toYaml", "toJson", "toRawJson", "toPrettyJson", "mustToJson", "mustToRawJson",
		"mustToPrettyJson", "include", "indent", "nindent")
}

// PiecesIn returns the pieces that printed the bytes from start to end, or the byte at start if there are none.
func (o *Output) PiecesIn(start, end int) []Piece {
	if len(o.Pieces) == 0 {
		return nil
	}
	first := sort.Search(len(o.Pieces)-1, func(i int) bool { return o.Pieces[i].End > start })
	last := sort.Search(len(o.Pieces), func(i int) bool { return o.Pieces[i].Start >= end })
	return o.Pieces[first:max(last, first+1)]
}

// EmptyStringsIn returns the actions that printed an empty string at an offset from start to end, both included.
func (o *Output) EmptyStringsIn(start, end int) []Piece {
	first := sort.Search(len(o.emptyStrings), func(i int) bool { return o.emptyStrings[i].Start >= start })
	last := sort.Search(len(o.emptyStrings), func(i int) bool { return o.emptyStrings[i].Start > end })
	return o.emptyStrings[first:last]
}

// NotationOf returns the start of a list or a map that a piece holds in Go's notation, or "".
func (o *Output) NotationOf(piece Piece) string { return o.notations[piece.Start] }

// TextOf returns what a piece printed.
func (o *Output) TextOf(piece Piece) string { return o.Text[piece.Start:piece.End] }

// LineOf returns the line of the template on which a piece starts.
func (o *Output) LineOf(piece Piece) int { return o.template.Line(piece.Source()) }

// Line returns the line of the template that printed a byte of the output, or 0 if nothing was printed.
func (o *Output) Line(offset int) int {
	pieces := o.PiecesIn(offset, offset)
	if len(pieces) == 0 {
		return 0
	}
	piece := pieces[0]
	source := piece.Source()
	if !piece.IsAction() {
		source += min(offset, piece.End-1) - piece.Start
	}
	return o.template.Line(source)
}

const bytesPerPiece = 128

// noteEmptyString keeps the first few thousand of a run, which is enough to tell of each action in a template.
func (r *run) noteEmptyString(action parse.Node) error {
	const mostKept = 4096
	if r.includes > 0 || len(r.output.emptyStrings) >= mostKept {
		return nil
	}
	piece := Piece{Start: len(r.text), End: len(r.text), IsString: true, node: action}
	r.output.emptyStrings = append(r.output.emptyStrings, piece)
	return r.spend(bytesPerPiece, 0)
}

// write prints text on behalf of a node.
func write[T string | []byte](r *run, text T, piece Piece) error {
	if len(text) == 0 {
		return nil
	}
	piece.Reads = r.readsWithConditions(piece)
	piece.Start = len(r.text)
	piece.End = piece.Start + len(text)
	if err := r.budget.WaitForRoom(piece.End); err != nil {
		return err
	}
	if err := r.spend(len(text)+bytesPerPiece+len(piece.Reads)*bytesPerItem, 0); err != nil {
		return err
	}
	r.text = append(withRoom(r.text, len(text), 4<<10), text...)
	if r.includes > 0 {
		r.secrets.seen = r.secrets.seen || piece.isSecret // which counts for the call of include
		return nil
	}
	if piece.isSecret {
		r.output.secrets = append(r.output.secrets, len(r.pieces))
	}
	r.pieces = append(withRoom(r.pieces, 1, 64), piece)
	return nil
}

// format spells a value as an action prints it.
func (r *run) format(value any) (string, error) {
	switch value := value.(type) {
	case nil:
		return NoValue, nil
	case string:
		return value, nil
	case int64:
		return strconv.FormatInt(value, 10), nil
	case int:
		return strconv.Itoa(value), nil
	case bool:
		return strconv.FormatBool(value), nil
	}
	if _, err := r.chargeCall("printing of a value", sameSize, arguments{value}); err != nil {
		return "", err
	}
	return fmt.Sprint(value), nil
}
