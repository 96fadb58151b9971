// Package coverage counts what the renders of a project have reached.
package coverage

import (
	"strings"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Coverage counts how often each patch was applied, each base made, and each branch of a template taken. Adding is
// safe for concurrent use.
type Coverage struct {
	mutex        sync.Mutex
	units        map[unitKey]*unit
	byID         map[project.ID]*unit
	takenInFiles map[branch]bool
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
	applied  map[string]int // by the pointer of the step or the base, from the top of the file's document
	branches map[branch]int
}

// branch is an arm of an if, a with or a range.
type branch struct {
	template    string // its pointer
	file        string // if the template is a file of its own
	line, index int
	first, last int // its lines; 0 for an else that is not written
}

// New returns a coverage in which nothing of some Compositions and specs is reached.
func New(documents []workspace.Document) *Coverage {
	c := &Coverage{units: map[unitKey]*unit{}, byID: map[project.ID]*unit{}, takenInFiles: map[branch]bool{}}
	for _, doc := range documents {
		c.unitOf(doc)
	}
	return c
}

func (c *Coverage) unitOf(doc workspace.Document) *unit {
	if u := c.byID[project.IDOf(doc)]; u != nil {
		return u
	}
	key := unitKey{file: strings.Join(doc.File.Location, "/"), nth: doc.Nth, pointer: doc.Pointer}
	if c.units[key] == nil {
		c.units[key] = &unit{Document: doc, applied: map[string]int{}, branches: map[branch]int{}}
	}
	c.byID[project.IDOf(doc)] = c.units[key]
	return c.units[key]
}

// AddRendering counts each reconcile of a rendering.
func (c *Coverage) AddRendering(rendering *project.Rendering) {
	for _, pass := range rendering.Passes() {
		c.Add(pass.Origins, pass.Trace())
		c.addBases(pass)
	}
}

func (c *Coverage) addBases(pass *project.Rendering) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.unitOf(pass.Composition).ran = true
	for _, resource := range pass.Resources() {
		for _, field := range []string{"apiVersion", "kind"} {
			origin := resource.OriginOf(document.Keys(field))
			if doc, pointer := pass.Origins.Split(origin.Pointer); origin.BaseOf != "" && doc.File != nil && resource.Desired.Exists() {
				c.unitOf(doc).applied[pointer]++
				break
			}
		}
	}
}

// Add counts the entries of a trace.
func (c *Coverage) Add(origins workspace.Origins, record *trace.Trace) {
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
			b := branch{template: template, file: arm.File, line: arm.Line, index: i, first: arm.First, last: arm.Last}
			u.branches[b] += arm.Taken
			if arm.File != "" && arm.Taken > 0 {
				c.takenInFiles[b.inFile()] = true
			}
		}
	}
}

// HasRun reports whether any render ran a Composition.
func (c *Coverage) HasRun(composition workspace.Document) bool { return c.unitOf(composition).ran }
