package lint

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
)

// Deeper paths and further variables of a Combine are not compared with others, which bounds time and memory.
const (
	deepestCompared = 32
	inputsCompared  = 16
)

func comparedInputs(p *engine.FieldPatch) []engine.Input {
	return p.Inputs[:min(len(p.Inputs), inputsCompared)]
}

func comparablePath(path document.Path) bool { return path != nil && len(path) <= deepestCompared }
