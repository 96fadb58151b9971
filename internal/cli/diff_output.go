package cli

import (
	"fmt"
	"math"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/project/diff"
)

var changeStyles = map[diff.Kind]style{diff.Unchecked: red, diff.Breaking: red, diff.Delete: red, diff.Replace: red, diff.Create: green, diff.Update: yellow}

func printDiffText(out *printer, report *diff.Report) {
	out.line(bold.of(report.Verdict()))
	for _, fold := range report.Folds() {
		out.line()
		out.line(bold.of(fold.Place.String()+": "), changeStyles[fold.Kind].of(string(fold.Kind)+" "), plain.of(fold.Subject()))
		if description := fold.Description(); description != "" {
			out.line(plain.of("  " + description))
		}
		if who := fold.Who(); who != "" {
			out.line(faint.of("  in " + who))
		}
		for _, line := range fold.DerivedYAML() {
			out.line(faint.of("      " + line))
		}
	}
	out.line()
	printDiffNotes(out, report)
	out.line(faint.of("compared " + spelling.Count(report.Compared, "XR")))
}

func printDiffNotes(out *printer, report *diff.Report) {
	for _, note := range report.Notes {
		out.tellInFull(note)
	}
	if len(report.MissingFunctions) > 0 {
		out.line(red.of(missingFunctionsNote(report.MissingFunctions, "XR")))
	}
}

func diffJSON(report *diff.Report) document.Value {
	w := document.NewWriter(nil, math.MaxInt).Open('{')
	w.Key("changes").Open('[')
	for _, change := range report.Changes {
		w.Open('{')
		w.Key("xr").String(change.XR)
		w.Key("composition").String(change.Composition)
		w.Key("resource").String(change.Resource)
		w.Key("kind").String(string(change.Kind))
		w.Key("path").String(change.Field)
		w.OptionalValue("before", change.Before.Redacted())
		w.OptionalValue("after", change.After.Redacted())
		writePlace(w, change.Place)
		w.OptionalString("message", change.Remark)
		w.OptionalString("renamedTo", change.RenamedTo)
		w.OptionalValue("derived", change.Derived.Redacted())
		w.Close('}')
	}
	return document.FromWriter(w.Close(']').Close('}'))
}

// A comment on a pull request holds 65,536 characters.
const markdownBytes = 60_000

// diffMarkdown puts all that comes from the project's files in code spans, where nothing is markup or a mention.
func diffMarkdown(report *diff.Report) string {
	var text strings.Builder
	fmt.Fprintf(&text, "### Patchbay: %s\n\n", report.Verdict())
	if len(report.MissingFunctions) > 0 {
		fmt.Fprintf(&text, "**Not compared:** %s\n\n", codeSpan(missingFunctionsNote(report.MissingFunctions, "XR")))
	}
	var items []string
	for _, fold := range report.Folds() {
		item := fmt.Sprintf("- **%s** %s at %s\n", fold.Kind, codeSpan(fold.Subject()), codeSpan(fold.Place.String()))
		if description := fold.Description(); description != "" {
			item += "  - " + codeSpan(description) + "\n"
		}
		if who := fold.Who(); who != "" {
			item += "  - in " + codeSpan(who) + "\n"
		}
		items = append(items, item+codeBlock(fold.DerivedYAML()))
	}
	for _, note := range report.Notes {
		items = append(items, fmt.Sprintf("- note at %s: %s\n", codeSpan(note.Place.String()), codeSpan(note.Message)))
	}
	for i, item := range items {
		if text.Len()+len(item) > markdownBytes {
			fmt.Fprintf(&text, "- and %d more, which the text output lists\n", len(items)-i)
			break
		}
		text.WriteString(item)
	}
	if len(items) > 0 {
		text.WriteString("\n")
	}
	fmt.Fprintf(&text, "Compared %s.\n", spelling.Count(report.Compared, "XR"))
	return text.String()
}

// codeBlock puts some lines of YAML below a nested item. It is made by indenting, which no text can end.
func codeBlock(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	text := "\n"
	for _, line := range lines {
		text += "        " + printable(fmt.Sprintf("%.200s", line)) + "\n"
	}
	return text + "\n"
}

// codeSpan fences a text, on one line, with more backticks than it has in a row.
func codeSpan(text string) string {
	text = printable(fmt.Sprintf("%.1000s", text))
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}
