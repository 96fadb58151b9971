package test

import (
	"slices"
	"strings"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Coverage counts how often each patch was applied, and each branch of a template taken.
type Coverage struct {
	mutex  sync.Mutex
	units  map[unitKey]*unit
	hasCRD map[project.GroupKind]bool // for each kind that an example or a derived XR composed
}

// unitKey is the same for two readings of one file.
type unitKey struct {
	file    string
	nth     int
	pointer string
}

// unit is a Composition or a spec.
type unit struct {
	workspace.Document
	ran      bool
	applied  map[string]int // by the pointer of the step, from the top of the file's document
	branches map[branch]int
}

// branch is an arm of an if, a with or a range.
type branch struct {
	template    string // its pointer
	file        string // if the template is a file of its own
	line, index int
}

func newCoverage(p *project.Project) *Coverage {
	c := &Coverage{units: map[unitKey]*unit{}, hasCRD: map[project.GroupKind]bool{}}
	for _, doc := range p.Compositions {
		c.unitOf(doc)
	}
	for _, doc := range p.Specs {
		c.unitOf(specIn(doc))
	}
	return c
}

func (c *Coverage) unitOf(doc workspace.Document) *unit {
	key := unitKey{file: strings.Join(doc.File.Location, "/"), nth: doc.Nth, pointer: doc.Pointer}
	if c.units[key] == nil {
		c.units[key] = &unit{Document: doc, applied: map[string]int{}, branches: map[branch]int{}}
	}
	return c.units[key]
}

func (c *Coverage) addRendering(rendering *project.Rendering) {
	c.add(rendering.Origins, rendering.Trace())
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.unitOf(rendering.Composition).ran = true
}

func (c *Coverage) add(origins workspace.Origins, record *trace.Trace) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, entry := range record.Entries {
		doc, pointer := origins.Split(entry.Step.Pointer)
		if doc.File == nil {
			continue
		}
		u := c.unitOf(doc)
		u.ran = true
		if entry.Status == trace.Applied {
			u.applied[pointer]++
		}
		for i, arm := range entry.Branches {
			_, template := origins.Split(arm.Pointer)
			u.branches[branch{template: template, file: arm.File, line: arm.Line, index: i}] += arm.Taken
		}
	}
}

func (c *Coverage) untested(compositions []workspace.Document) []workspace.Document {
	return slices.DeleteFunc(slices.Clone(compositions), func(doc workspace.Document) bool { return c.unitOf(doc).ran })
}

func (c *Coverage) addKinds(rendering *project.Rendering, hasCRD func(kind project.GroupKind, apiVersion string) bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, resource := range rendering.Resources() {
		kind := project.KindOf(resource.Desired)
		if _, seen := c.hasCRD[kind]; !seen && resource.Desired.Exists() && !kind.IsBuiltIn() {
			c.hasCRD[kind] = hasCRD(kind, resource.Desired.Get("apiVersion").Str())
		}
	}
}

func (c *Coverage) kindsWithoutCRD() []string {
	var kinds []string
	for kind, has := range c.hasCRD {
		if !has {
			kinds = append(kinds, kind.String())
		}
	}
	slices.Sort(kinds)
	return kinds
}
