package lint

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/kube/builtin"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// Mention is a place that names something.
type Mention struct {
	Name    string
	Pointer string
	Line    int // in the text at Pointer, if that is a template
}

// typeMention is an apiVersion and a kind that a Composition composes.
type typeMention struct{ apiVersion, kind Mention }

func typeOfBase(base document.Value, pointer string) typeMention {
	apiVersion, kind := object.TypeOf(base)
	return typeMention{Mention{Name: apiVersion, Pointer: pointer + "/apiVersion"}, Mention{Name: kind, Pointer: pointer + "/kind"}}
}

// checkType reports a version that the kind lacks, and a kind that looks like a misspelling of a known one.
func (l *compositionLinter) checkType(t typeMention) {
	apiVersion := t.apiVersion.Name
	kind := t.kind.Name
	if kind == "" || !l.spend(0) {
		return
	}
	if crd := l.known.FindCRD(apiVersion, kind); crd != nil {
		l.checkVersion(t, crd)
		return
	}
	if key, reason := builtin.Unserved(apiVersion, kind); key != "" {
		l.reportAt(map[string]Mention{"apiVersion": t.apiVersion, "kind": t.kind}[key], "%s %s", key, reason)
		return
	}
	group := object.Group(apiVersion)
	others := l.known.KindsIn(group)
	if !l.spend(len(others) * len(kind)) {
		return
	}
	if i := slices.IndexFunc(others, func(other string) bool { return spelling.LooksAlike(kind, other) }); i >= 0 {
		l.reportAt(t.kind, "no CRD defines %.80s in %.200s; did you mean %.80s?", kind, group, others[i])
	} else if !object.IsBuiltInGroup(group) {
		l.withoutCRD = append(l.withoutCRD, Mention{Name: kind + "." + group, Pointer: t.kind.Pointer, Line: t.kind.Line})
	}
}

func (l *compositionLinter) checkVersion(t typeMention, crd *schema.Schema) {
	bare := document.NewObject(document.TextField("apiVersion", t.apiVersion.Name), document.TextField("kind", t.kind.Name))
	var report schema.Report
	report, l.limitErr = crd.Check(l.budget, bare)
	for _, violation := range report.Violations {
		if slices.Equal(violation.Path, document.Keys("apiVersion")) {
			l.reportAt(t.apiVersion, "the CRD of %.80s does not serve %.200s: apiVersion %s", t.kind.Name, t.apiVersion.Name, violation.Message)
		}
	}
}

func (l *compositionLinter) reportAt(m Mention, format string, args ...any) {
	finding := fault.Diagnostic{Severity: fault.SeverityError, Code: fault.UnknownKind, Fault: fault.At(m.Pointer, format, args...)}
	finding.Line = m.Line
	l.findings.Add(finding)
}

var typeLinePattern = regexp.MustCompile(`^( *)(apiVersion|kind): *["']?([\w./-]+)["']? *(#.*)?\r?$`)

// checkTypesInTemplates examines the types that a step's inline Go templates spell out.
func (l *compositionLinter) checkTypesInTemplates(step document.Value, pointer string) {
	inline := step.Dig("input", "inline")
	pointer += "/input/inline"
	mentions := typesInText(inline.Get("template").Str(), pointer+"/template")
	for i, text := range inline.Get("templates").Items() {
		mentions = append(mentions, typesInText(text.Str(), pointer+"/templates/"+strconv.Itoa(i))...)
	}
	for _, mention := range mentions {
		if !strings.HasSuffix(object.Group(mention.apiVersion.Name), ".fn.crossplane.io") { // these only talk to the function
			l.checkType(mention)
		}
	}
}

// typeLine is a line of a template that gives an apiVersion or a kind. It is the zero value for any other line.
type typeLine struct {
	indent int
	key    string
	value  Mention
}

func parseTypeLine(line, pointer string, number int) typeLine {
	if !strings.Contains(line, "apiVersion:") && !strings.Contains(line, "kind:") {
		return typeLine{}
	}
	match := typeLinePattern.FindStringSubmatch(line)
	if match == nil {
		return typeLine{}
	}
	return typeLine{indent: len(match[1]), key: match[2], value: Mention{Name: match[3], Pointer: pointer, Line: number}}
}

// pairedWith returns the type that two lines give together, in either order.
func (a typeLine) pairedWith(b typeLine) (typeMention, bool) {
	if a.key == "kind" {
		a, b = b, a
	}
	isPair := a.key == "apiVersion" && b.key == "kind" && a.indent == b.indent
	return typeMention{apiVersion: a.value, kind: b.value}, isPair
}

// typesInText finds each apiVersion and kind on neighbouring lines. It leaves out a pair that is indented further than
// an earlier one, since that is a reference or a manifest inside a resource.
func typesInText(text, pointer string) []typeMention {
	var found []typeMention
	var previous typeLine
	topLevel := math.MaxInt
	number := 0
	for line := range strings.SplitSeq(text, "\n") {
		number++
		current := parseTypeLine(line, pointer, number)
		if mention, isPair := previous.pairedWith(current); isPair && current.indent <= topLevel {
			topLevel = current.indent
			found = append(found, mention)
			current = typeLine{} // a line belongs to one pair only
		}
		previous = current
	}
	return found
}
