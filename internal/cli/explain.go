package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

const (
	longestValue = 100 // in characters
	// A wildcard or an apply may write thousands of fields. --diff is the way to see them all.
	mostLinesOfAKind = 20
)

var (
	statusStyles = map[trace.Status]style{trace.Applied: green, trace.Skipped: yellow, trace.Blocked: yellow, trace.Failed: red}
	patchRoles   = map[trace.Role]string{trace.Source: "source", trace.Target: "target", trace.Environment: "environment"}
	renderRoles  = map[trace.Role]string{trace.Source: "XR", trace.Target: "resource", trace.Environment: "environment"}
)

// explainer writes a trace for a person: a line a step, and below it what became of the value.
type explainer struct {
	*printer
	origins    workspace.Origins
	roles      map[trace.Role]string
	withValues bool
}

func (o outcome) explain(record *trace.Trace, roles map[trace.Role]string) {
	e := explainer{printer: o.printer, origins: o.origins, roles: roles, withValues: record.ShowsValues()}
	counts := map[trace.Status]int{}
	heading := ""
	for i := range record.Entries {
		entry := &record.Entries[i]
		if next := headingOf(entry) + e.nestedIn(entry); next != heading {
			heading = next
			e.line(bold.of(heading))
		}
		e.step(entry)
		counts[entry.Status]++
	}
	e.line(faint.of(tally(len(record.Entries), counts)))
}

// explainFailure shows the steps up to a failure, if any ran.
func (o outcome) explainFailure(err error, roles map[trace.Role]string) {
	if record := project.TraceOf(err); len(record.Entries) > 0 {
		o.explain(record, roles)
	}
}

func headingOf(entry *trace.Entry) string {
	switch {
	case entry.Step.Type == pipeline.EntryType:
		return "step " + entry.PipelineStep
	case entry.PipelineStep == "":
		return entry.Resource
	case entry.Resource == "":
		return "environment (" + entry.PipelineStep + ")"
	default:
		return entry.Resource + " (" + entry.PipelineStep + ")"
	}
}

// nestedIn names the kind of the nested XR that an entry is about, if it is about one.
func (e explainer) nestedIn(entry *trace.Entry) string {
	const prefix = "/compositions/"
	below, isNested := strings.CutPrefix(entry.Step.Pointer, prefix)
	if !isNested {
		return ""
	}
	index, _, _ := strings.Cut(below, "/")
	return ", in a nested " + project.ComposedKind(e.origins.Find(prefix+index).Value).Kind
}

func tally(steps int, counts map[trace.Status]int) string {
	var parts []string
	for _, status := range []trace.Status{trace.Applied, trace.Skipped, trace.Blocked, trace.Failed} {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[status], status))
		}
	}
	return strings.TrimSuffix(spelling.Count(steps, "step")+": "+strings.Join(parts, ", "), ": ")
}

func (e explainer) step(entry *trace.Entry) {
	title, from, to := e.describe(entry.Step)
	if entry.Step.Name != "" {
		title = entry.Step.Name + ": " + title
	}
	e.line(statusStyles[entry.Status].of(fmt.Sprintf("%-9s", entry.Status)), plain.of(title), faint.of("  "+e.origins.Locate(entry.Step.Pointer).String()))
	if !isPlainCopy(entry) {
		listSome(e, entry.Reads, func(read trace.Read) {
			read.Path = inString(read.Within, read.Path)
			if !read.Found() && entry.Code == trace.CodeConditionFalse {
				e.detail("read", read.Path+": ", yellow.of("missing"))
				return
			}
			e.read(read, from)
		})
	}
	listSome(e, entry.Transforms, func(output trace.Output) { e.detail(output.Type, "", e.value(output.Value)) })
	listSome(e, entry.Writes, func(write trace.Write) {
		write.Text = inString(write.Within, write.Text)
		e.write(write, to)
	})
	switch {
	case entry.Status != trace.Applied:
		e.detail("because", "", statusStyles[entry.Status].of(entry.Message))
	case len(entry.Reads)+len(entry.Writes) == 0:
		e.detail("nothing", "", faint.of("was changed"))
	}
}

// inString starts a path with that of the string which it is in, if there is one.
func inString(within, path string) string {
	if within == "" || path == "" {
		return within + path
	}
	return within + " › " + path
}

// describe returns a step's title, and the paths that it names, if it reads or writes just one.
func (e explainer) describe(step trace.Step) (title, from, to string) {
	route := step.Route
	if step.Type == pipeline.EntryType {
		return "call " + e.origins.Find(step.Pointer).Dig("functionRef", "name").Str(), "", ""
	}
	if route == nil {
		return step.Type, "", ""
	}
	paths := make([]string, len(route.Inputs))
	for i, input := range route.Inputs {
		paths[i] = input.String()
	}
	from = strings.Join(paths, " + ")
	to = route.Output.String()
	return fmt.Sprintf("%s %s → %s %s", e.roles[route.From], from, e.roles[route.To], to), from, to
}

// isPlainCopy reports whether the step's writes show all that it read.
func isPlainCopy(entry *trace.Entry) bool {
	return len(entry.Reads) == 1 && entry.Reads[0].Found() && len(entry.Transforms) == 0 &&
		len(entry.Writes) > 0 && document.Equal(entry.Reads[0].Value, entry.Writes[0].After)
}

func listSome[T any](e explainer, records []T, show func(T)) {
	for _, record := range records[:min(len(records), mostLinesOfAKind)] {
		show(record)
	}
	if more := len(records) - mostLinesOfAKind; more > 0 {
		e.detail("…", "", faint.of(fmt.Sprintf("and %d more", more)))
	}
}

func (e explainer) read(read trace.Read, titled string) {
	path := unlessTitled(e.field(read.Document, read.Path), titled)
	_, isPatch := e.roles[read.Document]
	switch {
	case !read.Found() && read.Default.Exists():
		e.detail("default", path, e.value(read.Default))
	case read.Found() || !isPatch: // a patch says what it missed under "because"
		e.detail("read", path, e.valueRead(read))
	}
}

// field names a field of a patch's document by its path, and one of a function's request as a template does.
func (e explainer) field(role trace.Role, path string) string {
	if name, isPatch := e.roles[role]; isPatch {
		return cmp.Or(path, "the "+name)
	}
	if path == "" || path[0] == '[' {
		return role.String() + path
	}
	return role.String() + "." + path
}

func (e explainer) valueRead(read trace.Read) span {
	switch {
	case read.Found():
		return e.value(read.Value)
	case read.Default.Exists():
		return yellow.of("missing, so the default " + cutShort(read.Default.Redacted().String()))
	default:
		return yellow.of("missing")
	}
}

func (e explainer) write(write trace.Write, titled string) {
	path := unlessTitled(e.field(write.Document, write.Text), titled)
	switch write.Op {
	case document.OpAdd:
		e.detail("add", path, e.value(write.After))
	case document.OpReplace:
		e.detail("replace", path, e.value(write.Before), faint.of(" → "), e.value(write.After))
	case document.OpRemove:
		e.detail("remove", path, e.value(write.Before))
	case document.OpNone:
		e.detail("already", path, e.value(write.After))
	}
}

func unlessTitled(path, titled string) string {
	if path == titled {
		return ""
	}
	return path + ": "
}

func (e explainer) detail(verb, path string, rest ...span) {
	e.line(append([]span{faint.of(fmt.Sprintf("%9s%-8s ", "", verb)), plain.of(path)}, rest...)...)
}

func (e explainer) value(v document.Value) span {
	if !e.withValues {
		return faint.of("…")
	}
	if v.IsSecret() {
		return faint.of(document.Hidden)
	}
	return cyan.of(cutShort(v.Redacted().String()))
}

func cutShort(text string) string {
	short := fmt.Sprintf("%.*s", longestValue, text)
	if len(short) < len(text) {
		return short + "…"
	}
	return text
}
