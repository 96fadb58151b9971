package project

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

var kindSyntax = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9-]*$`)

// findMisnamed lists as broken each document that is in one of the project's API groups and has no kind, or a
// misspelling of one of the project's kinds. It would otherwise be passed over as foreign, and so never be checked.
func (p *Project) findMisnamed() {
	known := map[string][]string{crossplaneGroup: {"Composition", "CompositeResourceDefinition", "EnvironmentConfig"}}
	for _, kind := range slices.Concat(p.xrds.keys, p.compositions.keys) {
		known[kind.Group] = append(known[kind.Group], kind.Kind)
	}
	for _, doc := range p.resources {
		kind := KindOf(doc.Value)
		if kind.Group == "" || known[kind.Group] == nil || p.Composes(kind) || p.crds.byKey[kind] != nil || p.outputs[doc.File] {
			continue
		}
		if complaint := complaintAbout(kind.Kind, known[kind.Group]); complaint != "" {
			cause := fault.New(fault.UnknownKind, "", "%s", complaint)
			cause.Faults[0].Line = doc.Locate("/kind").Line
			p.Broken = append(p.Broken, &workspace.FileError{Name: doc.File.Name, Cause: cause})
		}
	}
}

func complaintAbout(kind string, known []string) string {
	if kind == "" {
		return "the resource has no kind"
	}
	for _, other := range known {
		isItsClaim := other == "X"+kind || kind == "X"+other
		if spelling.LooksAlike(kind, other) && !isItsClaim {
			return fmt.Sprintf("the project has no kind %.80q; did you mean %q?", kind, other)
		}
	}
	if !kindSyntax.MatchString(kind) {
		return fmt.Sprintf("%.80q cannot be a kind, which has only ASCII letters and digits", kind)
	}
	return ""
}
