package service

import (
	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/autoready"
	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/environment"
	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/extraresources"
	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/gotemplate"
	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/patchtransform"
	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/sequencer"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
)

// builtinFunctions are the composition functions that run in process.
var builtinFunctions = []pipeline.Builtin{
	patchtransform.Builtin,
	gotemplate.Builtin,
	environment.Builtin,
	extraresources.Builtin,
	autoready.Builtin,
	sequencer.Builtin,
}

// IsBuiltIn reports whether a step of a pipeline calls a function that is built in. functions are Function objects.
func IsBuiltIn(step document.Value, functions []document.Value) bool {
	registry := pipeline.Registry{Builtins: builtinFunctions}
	return registry.IsBuiltIn(step, pipeline.PackageNames(functions))
}
