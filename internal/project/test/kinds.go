package test

import (
	"slices"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/project"
)

// composedKinds knows whether each kind that an example or a derived XR composed has a CRD.
type composedKinds struct {
	mutex  sync.Mutex
	hasCRD map[project.GroupKind]bool
}

func (c *composedKinds) add(rendering *project.Rendering, hasCRD func(kind project.GroupKind, apiVersion string) bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.hasCRD == nil {
		c.hasCRD = map[project.GroupKind]bool{}
	}
	for _, resource := range slices.Concat(rendering.First().Resources(), rendering.Resources()) {
		kind := project.KindOf(resource.Desired)
		if _, seen := c.hasCRD[kind]; !seen && resource.Desired.Exists() && !kind.IsBuiltIn() {
			c.hasCRD[kind] = hasCRD(kind, resource.Desired.Get("apiVersion").Str())
		}
	}
}

func (c *composedKinds) withoutCRD() []string {
	var kinds []string
	for kind, has := range c.hasCRD {
		if !has {
			kinds = append(kinds, kind.String())
		}
	}
	slices.Sort(kinds)
	return kinds
}
