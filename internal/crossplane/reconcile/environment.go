package reconcile

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
)

// environmentConfigs is a step of function-environment-configs. The request's environment stands for the
// EnvironmentConfigs that it would fetch, which leaves it only its defaultData to add.
type environmentConfigs struct {
	defaults document.Value
}

func (f environmentConfigs) run(p *pipeline) error {
	if f.defaults.Len() == 0 {
		return nil
	}
	environment := withDefaults(p.environment.Value(), f.defaults)
	p.environment = engine.NewDocument(environment)
	return p.budget.Work(environment.Size())
}

// withDefaults fills in the keys that an object lacks, at any depth.
func withDefaults(v, defaults document.Value) document.Value {
	if v.Kind() != document.Object {
		return v.Or(defaults)
	}
	filled := document.NewDraft(v)
	for key, value := range defaults.Members() {
		filled.Set(document.Keys(key), withDefaults(v.Get(key), value))
	}
	return filled.Value()
}
