package runner

import (
	"math/rand/v2"
	"slices"
	"text/template/parse"
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Options are the settings of one run.
type Options struct {
	Seed       string    // makes random values repeat; "" for real ones
	Now        time.Time // the clock; zero for the real one
	TrackReads bool      // fills in the Reads of the output and of its pieces
	// Taken, if set, has a counter for each of the template's Arms. It is kept up even if the run fails.
	Taken []int
}

// run is the state of one execution.
type run struct {
	template *Template
	budget   *limit.Budget
	options  Options
	output   *Output
	*buffers

	dot       binding
	variables []variable
	frame     int             // where the variables of the innermost template start
	statement *parse.PipeNode // the pipeline of the action or condition being evaluated
	operands  []any           // the arguments of the calls being prepared
	call      parse.Node      // the call being made

	// What counts against the limits.
	unchargedBytes int // see spend
	unchargedWork  int
	depth          int
	garbage        garbage
	iterations     int            // of loops, and calls of templates
	keyTime        time.Duration  // see chargeKey
	includes       int            // that are open
	included       map[string]int // the same, by name

	// What explains the output.
	places         map[uintptr]*place // of the dicts that came from the data
	reads          []Read             // of the statements being evaluated
	lineConditions lineConditions
	listed         map[Read]bool // in output.Reads
	missed         map[missedField]bool
	keysCompared   int
	notations      []string                 // how the latest lists and maps that were printed start
	orderless      map[*parse.PipeNode]bool // see ignoresOrder

	secrets  secrecy
	random   *rand.ChaCha8
	patterns pattern.Set // those that are not constants
}

// binding is a value with the fields of the data that it was made from.
type binding struct {
	value any
	reads []Read
}

type variable struct {
	name string
	binding
}

// Run executes the template with data as its dot. Only the parts of data that it reads are converted.
//
// A failure has the line of the template. Its message quotes the template but no value. Its detail may quote
// values, but no secret. Its output has only the Reads of the statement that failed.
func (t *Template) Run(budget *limit.Budget, data document.Value, options Options) (*Output, error) {
	r := &run{
		template: t,
		budget:   budget,
		options:  options,
		output:   &Output{template: t},
		buffers:  spareBuffers.Get().(*buffers),
		places:   map[uintptr]*place{},
	}
	defer r.release()
	dot, err := r.open(&place{value: data})
	if err == nil {
		err = r.execute(t.trees[mainName], binding{value: dot})
	}
	if err != nil {
		return &Output{Reads: r.readsBehindFailure()}, r.withLookAlike(err)
	}
	r.keep(r.output)
	return r.output, nil
}

// readsBehindFailure returns what the action that failed has read. A value loses its reads when it is put into a dict
// that is already there, so where the template does that, any field that it has found counts too.
func (r *run) readsBehindFailure() []Read {
	if !r.template.changesData {
		return r.reads
	}
	isNoScalar := func(read Read) bool { return !read.Value().Exists() || read.Value().IsContainer() }
	return append(slices.DeleteFunc(r.output.Reads, isNoScalar), r.reads...)
}

// failure is an error of the template. The message must quote no value.
func failure(format string, args ...any) *fault.Error {
	return fault.New(fault.FunctionFailed, "", format, args...)
}

// at gives an error the line of a node, and the node's text if it is a failure. The innermost node wins.
func (r *run) at(node parse.Node, err error) error {
	located := fault.From(err)
	first := &located.Faults[0]
	if first.Line > 0 {
		return located
	}
	first.Line = r.template.Line(int(node.Position()))
	if located.Code == fault.FunctionFailed {
		first.Message = abbreviate(node.String()) + ": " + first.Message
	}
	return located
}

func abbreviate(text string) string {
	const longest = 100
	count := 0
	for i, c := range text {
		count++
		if count > longest || c == '\n' {
			return text[:i] + "..."
		}
	}
	return text
}
