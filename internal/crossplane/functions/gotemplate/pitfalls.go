package gotemplate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/gotemplate/runner"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// These are the mistakes that the real function takes without a word.

func (m *manifest) warnOfSameName(earlier *manifest) {
	if m.hasReportedEnough() {
		return
	}
	line := m.lineOf(namePath)
	advice := "give each its own"
	if earlier.lineOf(namePath) == line {
		advice = "in a range, make the name from the item"
	}
	m.report(line, fault.Warning(fault.DuplicateName, "", "an earlier document is named %s too, and this one replaces it; %s", m.name(), advice))
}

// warnOfMissingSeparator finds two documents that have run into one.
func (m *manifest) warnOfMissingSeparator() {
	if !hasTwoOutermost(m.text, "kind:") || m.hasReportedEnough() {
		return
	}
	seen := map[string]bool{}
	for _, entry := range m.root().Children() {
		if seen[entry.Name] && (entry.Name == "apiVersion" || entry.Name == "kind") {
			m.report(m.output.Line(m.start+entry.Entry), fault.Warning(fault.Overwritten, "",
				"the document has a second %s here, so what stands before it is lost; is a --- missing?", entry.Name))
			return
		}
		seen[entry.Name] = true
	}
}

// hasTwoOutermost reports whether two lines start with a key, and none does further left. It spares a second parse.
func hasTwoOutermost(text, key string) bool {
	least, count := len(text), 0
	for before, after, found := strings.Cut(text, key); found; before, after, found = strings.Cut(after, key) {
		head := strings.TrimRight(before, " ")
		switch indent := len(before) - len(head); {
		case head != "" && !strings.HasSuffix(head, "\n"):
		case indent < least:
			least, count = indent, 1
		case indent == least:
			count++
		}
	}
	return count > 1
}

// warnOfIgnoredFields takes a document that is the XR. Repeating what the XR has is no mistake.
func (m *manifest) warnOfIgnoredFields() {
	written := m.object.Without("status").WithAt(readyPath, document.Value{})
	if path := firstNews(written, m.request.Observed.Composite.Object, nil); path != nil && !m.hasReportedEnough() {
		m.report(m.lineOf(path), fault.Warning(fault.IgnoredWrite, "",
			"a template can write only the XR's status, so %s is ignored; a document that is to be composed needs a resource name", m.pathText(path)))
	}
}

// firstNews returns the first field of written that is not so in the XR, or nil.
func firstNews(written, xr document.Value, path document.Path) document.Path {
	if written.Kind() != document.Object {
		if written.IsSet() && !document.Equal(written, xr) {
			return path
		}
		return nil
	}
	for key, value := range written.Members() {
		if found := firstNews(value, xr.Get(key), below(path, key)); found != nil {
			return found
		}
	}
	return nil
}

// warnOfUnusedDetails tells of connection details on an XR that has none, unless a step puts them into a Secret.
func (m *manifest) warnOfUnusedDetails(data document.Value) {
	if !m.call.IsCrossplaneV2(m.request) || len(m.response.FieldDiagnostics) >= mostDiagnostics {
		return
	}
	warning := fault.Warning(fault.IgnoredWrite, "", "an XR of Crossplane 2 has no connection details, so these reach nothing; compose a Secret with them")
	key := slices.Collect(data.Keys())[0]
	isInSecret := func(r pipeline.Resource) bool {
		return object.Kind(r.Object) == "Secret" && (r.Object.Dig("data", key).Exists() || r.Object.Dig("stringData", key).Exists())
	}
	m.response.FieldDiagnostics = append(m.response.FieldDiagnostics, pipeline.FieldDiagnostic{
		Diagnostic: m.program.placed(m.lineOf(object.KindPath), warning),
		Unless:     func(final *pipeline.State) bool { return slices.ContainsFunc(final.Mentioned(), isInSecret) },
	})
}

// badVerb is how fmt complains, in the text that it returns.
var badVerb = regexp.MustCompile(`%![a-zA-Z]?\(`)

// misprintOf says what is wrong with what an action printed, or "".
func (r *rendering) misprintOf(piece runner.Piece, text string) string {
	switch notation := r.output.NotationOf(piece); {
	case notation != "" && strings.Contains(text, notation):
		return "printed a list or a map in Go's notation; pipe it through toJson"
	case strings.Contains(text, "%!") && badVerb.MatchString(text):
		return "printed the complaint of printf, as in %!s(...), about a value that is missing or of another type"
	default:
		return ""
	}
}

func (e *examination) warnOfMisprint(path document.Path, start, end int) {
	for _, piece := range e.output.PiecesIn(e.start+start, e.start+end) {
		if !piece.IsAction() {
			continue
		}
		// One action may print many fields, and only what it put in this one counts.
		text := e.output.Text[max(piece.Start, e.start+start):max(min(piece.End, e.start+end), piece.Start, e.start+start)]
		if misprint := e.misprintOf(piece, text); misprint != "" && e.isFirstTime(piece, fault.FunctionDefect) {
			e.reportField(piece, path, fault.Warning(fault.FunctionDefect, "", "%s has a wrong value in %s, because {{ %s }} %s",
				e.owner, e.pathText(path), piece.Action(), misprint))
		}
	}
}
