package edit

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// OrEmptyObject lets a file that holds no document stand for {}. Its text changes only if that does.
func (f *File) OrEmptyObject() {
	if len(f.Documents) > 0 {
		return
	}
	end := len(f.Text)
	f.Documents = []yaml.Node{{Value: document.NewObject(), Style: yaml.FlowMap, Entry: end, Lead: end, Start: end, End: end}}
	f.isBlank = true
	if f.Format == document.Unknown {
		f.Format = document.YAML
	}
}

// fill writes the first document of a file, below its comments.
func (f *File) fill(budget *limit.Budget, v document.Value) (*Result, error) {
	if document.Equal(v, f.Documents[0].Value) {
		return &Result{Text: f.Text, Values: f.Values(), saved: f.saved}, nil
	}
	w := writer{budget: budget, isJSON: f.Format == document.JSON, layout: kubectlLayout, style: plainFlowStyle}
	if w.isJSON {
		w.style.step = "  "
		w.flowValue(w.newPart("", false, v), yaml.DoubleQuoted, "")
		w.write("\n")
	} else {
		w.document(v)
	}
	if w.err != nil {
		return nil, w.err
	}
	end := len(f.Text)
	start := ""
	if !lines(f.Text).startsLine(end) || lines(f.Text).indentation(end) != "" {
		start = "\n"
	}
	text := w.take()
	var candidates [][]Splice
	for _, marker := range []string{"", "---\n"} { // the file may end in ...
		candidates = append(candidates, []Splice{{Offset: end, Text: lines(f.Text).withBreaks(start+marker+text, end)}})
	}
	return f.check(budget, candidates, []document.Value{v})
}
