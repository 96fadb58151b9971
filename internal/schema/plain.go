package schema

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

func compilePlain(budget *limit.Budget, source document.Value) (*Schema, error) {
	parser := newParser(budget, source.Freeze(), false)
	root, err := parser.parseRoot()
	if err != nil {
		return nil, err
	}
	return &Schema{plain: root, bytes: parser.bytes()}, nil
}

func checkPlain(budget *limit.Budget, root *node, doc document.Value) (Report, error) {
	c := checkDocument(budget, root, doc, false)
	if c.err != nil {
		return Report{}, c.err
	}
	return Report{Violations: ordered(c.violations)}, nil
}
