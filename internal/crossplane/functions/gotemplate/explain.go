package gotemplate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/gotemplate/runner"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// Placing and wording a diagnostic takes a search or two, so one call makes only so many of each sort.
const mostDiagnostics = 300

// explain points out what the template did that its author may not have meant.
func (r *rendering) explain() error {
	for _, miss := range r.output.Misses {
		if err := r.budget.Work(len(r.program.template.LineText(miss.Line))); err != nil {
			return err
		}
		r.warnOfNearMiss(miss)
	}
	for _, use := range r.output.Unrepeatable {
		r.report(use.Line, fault.Note(fault.NotRepeatable, "", variations[use.Variation], use.Function))
	}
	for _, m := range r.manifests {
		if err := r.budget.Work(len(m.text)); err != nil {
			return err
		}
		if m.isSuspect() {
			m.examine()
		}
	}
	return nil
}

var variations = [...]string{
	runner.Clock:  "%s reads the clock, so the result changes at each reconcile; set now to make a render repeat",
	runner.Random: "%s draws random values, so the result changes at each reconcile; set seed to make a render repeat",
	runner.Order:  "in a cluster %s gives another order at each reconcile, where here it is sorted; use sortAlpha, or range over the dict",
}

func (r *rendering) warnOfNearMiss(miss runner.Miss) {
	template := r.program.template
	// A template that asks for both spellings at once, or for a singular here and a plural there, knows of both.
	isPlural := miss.Key+"s" == miss.LookAlike || miss.LookAlike+"s" == miss.Key
	if template.Names(miss.LookAlike) && (isPlural || hasWord(template.LineText(miss.Line), miss.LookAlike)) {
		return
	}
	// A resource that is rendered and not yet observed is no slip, whatever the others are called.
	isResource := len(miss.Parent) == 2 && miss.Parent[1].Key == "resources" && miss.Parent[0].Key != "context"
	if isResource && (r.byName[miss.Key] != nil || r.request.Desired.Mentions(miss.Key) || r.byName[miss.LookAlike] != nil && isPlural) {
		return
	}
	path := below(miss.Parent, miss.Key)
	if path.HasPrefix(compositePath) && r.call.CompositeShape.Declares(path[len(compositePath):]) {
		return
	}
	r.report(miss.Line, fault.Warning(fault.NearMiss, "", "the template reads .%.200s, which is missing; did you mean %.120s?", path, miss.LookAlike))
}

func hasWord(text, word string) bool {
	isSeparator := func(c rune) bool { return strings.ContainsRune(" \t.\"`()|{}", c) }
	return slices.Contains(strings.FieldsFunc(text, isSeparator), word)
}

// report adds a warning or a note about a line of the template, or about all of it if the line is 0.
func (r *rendering) report(line int, diagnostic fault.Diagnostic) {
	if !r.hasReportedEnough() {
		r.response.Diagnostics = append(r.response.Diagnostics, r.program.placed(line, diagnostic))
	}
}

func (r *rendering) hasReportedEnough() bool { return len(r.response.Diagnostics) >= mostDiagnostics }

// name quotes the name of the manifest's resource for a message.
func (m *manifest) name() string {
	return fmt.Sprintf("%.120q", m.object.At(namePath).Redacted().Text())
}

// keyText quotes the last key of a path for a message.
func (m *manifest) keyText(path document.Path) string {
	shown := secret.ShownPath(m.object, path)
	return fmt.Sprintf("%.120q", shown[len(shown)-1].Key)
}

// pathText spells a path of the manifest for a message.
func (m *manifest) pathText(path document.Path) string {
	const longest = 32
	return fmt.Sprintf("%.300s", secret.ShownPath(m.object, path[:min(len(path), longest)]))
}
