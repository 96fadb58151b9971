package coverage

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Arm is the lines of a template that one way through an if, a with or a range spans.
type Arm struct {
	Template    workspace.Document // the text, unless it is a file's
	File        string
	First, Last int
}

// Place returns where a line of the arm's template is.
func (a Arm) Place(line int) workspace.Place {
	if a.File != "" {
		return workspace.Place{File: a.File, Line: line}
	}
	return a.Template.LocateLine("", line)
}

// Unreached returns the outermost arms of a Composition's templates that no render took. In a file that several
// Compositions share, any of them may take an arm.
func (c *Coverage) Unreached(composition workspace.Document) []Arm {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	u := c.unitOf(composition)
	inOrder := func(a, b branch) int {
		return cmp.Or(cmp.Compare(a.template, b.template), cmp.Compare(a.file, b.file), cmp.Compare(a.first, b.first), cmp.Compare(b.last, a.last))
	}
	var arms []Arm
	var outer branch
	for _, b := range slices.SortedFunc(maps.Keys(u.branches), inOrder) {
		isInside := b.template == outer.template && b.file == outer.file && b.last <= outer.last
		if u.branches[b] > 0 || c.takenInFiles[b.inFile()] || b.first == 0 || isInside {
			continue
		}
		outer = b
		arms = append(arms, Arm{Template: u.Part(b.template), File: b.file, First: b.first, Last: b.last})
	}
	return arms
}

// inFile is the same for a branch of a file, whichever step reads that.
func (b branch) inFile() branch {
	return branch{file: b.file, line: b.line, index: b.index % 2, first: b.first, last: b.last}
}

// Part is a patch or a base.
type Part struct {
	workspace.Document
	IsUsed bool
}

// Parts returns the patches and the bases of a Composition, and whether each had an effect.
func (c *Coverage) Parts(composition workspace.Document) []Part {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	u := c.unitOf(composition)
	pointers := patchPointers(u.Value, "", false)
	lists := []string{"/spec/resources"}
	for i := range u.Dig("spec", "pipeline").Items() {
		lists = append(lists, "/spec/pipeline/"+strconv.Itoa(i)+"/input/resources")
	}
	for _, list := range lists {
		for i, template := range u.Part(list).Items() {
			if template.Get("base").IsSet() {
				pointers = append(pointers, list+"/"+strconv.Itoa(i)+"/base")
			}
		}
	}
	parts := make([]Part, len(pointers))
	for i, pointer := range pointers {
		parts[i] = Part{Document: composition.Part(pointer), IsUsed: u.applied[pointer] > 0}
	}
	return parts
}
