package lint

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/kube/builtin"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// Mention is a place that names something.
type Mention = pipeline.Mention

func typeOfBase(base document.Value, pointer string) pipeline.TypeMention {
	apiVersion, kind := object.TypeOf(base)
	return pipeline.TypeMention{
		APIVersion: Mention{Name: apiVersion, Pointer: pointer + "/apiVersion"},
		Kind:       Mention{Name: kind, Pointer: pointer + "/kind"},
	}
}

// checkType reports a version that the kind lacks, and a kind that looks like a misspelling of a known one.
func (l *compositionLinter) checkType(t pipeline.TypeMention) {
	apiVersion := t.APIVersion.Name
	kind := t.Kind.Name
	if kind == "" || !l.spend(0) {
		return
	}
	if crd := l.known.FindCRD(apiVersion, kind); crd != nil {
		l.checkVersion(t, crd)
		return
	}
	if key, reason := builtin.Unserved(apiVersion, kind); key != "" {
		l.reportAt(map[string]Mention{"apiVersion": t.APIVersion, "kind": t.Kind}[key], "%s %s", key, reason)
		return
	}
	group := object.Group(apiVersion)
	others := l.known.KindsIn(group)
	if !l.spend(len(others) * len(kind)) {
		return
	}
	if i := slices.IndexFunc(others, func(other string) bool { return spelling.LooksAlike(kind, other) }); i >= 0 {
		l.reportAt(t.Kind, "no CRD defines %.80s in %.200s; did you mean %.80s?", kind, group, others[i])
	} else if !object.IsBuiltInGroup(group) {
		l.withoutCRD = append(l.withoutCRD, Mention{Name: kind + "." + group, Pointer: t.Kind.Pointer, File: t.Kind.File, Line: t.Kind.Line})
	}
}

func (l *compositionLinter) checkVersion(t pipeline.TypeMention, crd *schema.Schema) {
	bare := document.NewObject(document.TextField("apiVersion", t.APIVersion.Name), document.TextField("kind", t.Kind.Name))
	report, err := crd.Check(l.budget, bare)
	l.budget.Stop(err)
	for _, violation := range report.Violations {
		if slices.Equal(violation.Path, document.Keys("apiVersion")) {
			l.reportAt(t.APIVersion, "the CRD of %.80s does not serve %.200s: apiVersion %s", t.Kind.Name, t.APIVersion.Name, violation.Message)
		}
	}
}

func (l *compositionLinter) reportAt(m Mention, format string, args ...any) {
	finding := fault.Diagnostic{Severity: fault.SeverityError, Code: fault.UnknownKind, Fault: fault.At(m.Pointer, format, args...)}
	finding.File = m.File
	finding.Line = m.Line
	l.findings.Add(finding)
}
