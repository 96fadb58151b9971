package gotemplate

import (
	"fmt"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// syntaxError moves an error of the reader from the output to the line of the template that printed it.
func (m *manifest) syntaxError(err error) error {
	if fault.EndsRequest(err) {
		return err
	}
	problem := fault.From(err).Faults[0]
	cause := strings.TrimSuffix(problem.Message, fmt.Sprintf(" at line %d, column %d", problem.Line, problem.Column))
	offset, line := m.placeOf(problem)
	detail := fmt.Sprintf("the line came out as %.200q", line)
	if !strings.HasPrefix(cause, "invalid YAML") || strings.Contains(cause, "tagged") { // these quote the text
		detail = cause + "; " + detail
		cause = "text that cannot be read"
	}
	return m.hideUnreadable(m.failAt(m.start+offset, "the template printed %s", cause).WithDetail(detail))
}

// placeOf returns where in the manifest's text a fault of the reader is, and that line.
func (m *manifest) placeOf(problem fault.Fault) (offset int, line string) {
	for range problem.Line - 1 {
		offset += strings.IndexByte(m.text[offset:], '\n') + 1
	}
	line, _, _ = strings.Cut(m.text[offset:], "\n")
	column := 1
	for i := range line {
		if column >= problem.Column {
			return offset + i, line
		}
		column++
	}
	return offset + len(line), line
}

// cutTrailingText drops the text from a syntax error on, if a whole document stands before it. The real function
// stops reading at the end of a document, and so never meets the error.
func (m *manifest) cutTrailingText(err error) bool {
	if fault.EndsRequest(err) {
		return false
	}
	problem := fault.From(err).Faults[0]
	offset, line := m.placeOf(problem)
	file, err := m.reader().Parse(m.text[:offset])
	if err != nil || len(file.Documents) == 0 {
		return false
	}
	root := &file.Documents[0]
	indent := len(line) - len(strings.TrimLeft(line, " "))
	isOutdented := root.Style == yaml.BlockMap && indent == problem.Column-1 && indent < int(root.Indent)
	isClosed := root.Style == yaml.FlowMap || strings.Contains(m.text[root.End:offset], "\n...")
	if !isOutdented && !isClosed {
		return false
	}
	m.text = m.text[:offset]
	m.report(m.output.Line(m.start+offset), fault.Warning(fault.FunctionDefect, "",
		"a document ends before this, so function-go-templating ignores all from here to the next ---; check the indentation"))
	return true
}
