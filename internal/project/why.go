package project

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// compositeName stands for the XR in a Question, unless a resource has that name.
const compositeName = "composite"

// Question asks what wrote a field of a rendered resource.
type Question struct {
	resource string // its name in the Composition, after those of the nested XRs above it
	path     document.Path
}

// ParseQuestion reads RESOURCE:PATH. With no PATH, it is about every field.
func ParseQuestion(text string, limits *limit.Limits) (Question, error) {
	beforeBrackets, _, _ := strings.Cut(text, "[")
	colon := strings.LastIndexByte(beforeBrackets, ':')
	if colon <= 0 {
		return Question{}, fmt.Errorf("%q must be RESOURCE:PATH, such as bucket:spec.forProvider.region", text)
	}
	question := Question{resource: text[:colon]}
	if colon == len(text)-1 {
		return question, nil
	}
	path, err := fieldpath.Parse(text[colon+1:], limits)
	if err != nil {
		return Question{}, err
	}
	path = path.WithWildcards()
	question.path = path.Plain()
	if question.path == nil {
		return Question{}, fmt.Errorf("%q has a wildcard or a selector; give an index, or name the list to see all its items", text)
	}
	return question, nil
}

// Answer explains one field.
type Answer struct {
	Field  string         // as RESOURCE:PATH
	Value  document.Value // Absent if the field is not set
	Remark string         // continues the sentence that gives the value

	// Place is that of the patch, base or template line that wrote the field. It is nowhere if no function did.
	Place workspace.Place
	Text  string       // of that line
	Reads []trace.Read // what it read
	// IsCondition says that the line is the condition which kept a template from making the resource.
	IsCondition bool
	// Attempts are the patches that would have written the field, had they not been skipped or blocked.
	Attempts []trace.Entry
}

// explained is the XR or the resource that a question is about.
type explained struct {
	title    string
	name     string // as trace entries have it
	role     trace.Role
	desired  document.Value // what the functions return
	sent     document.Value // the same with what Crossplane adds
	originOf func(document.Path) pipeline.Origin
}

// Why explains a field of a render that succeeded, or each leaf below it.
func (r *Rendering) Why(question Question, reader *workspace.Reader) ([]Answer, error) {
	subject, err := r.find(question.resource)
	if err != nil {
		if answer, found := r.whyNotMade(question, reader); found {
			return []Answer{answer}, nil
		}
		return nil, err
	}
	var answers []Answer
	eachLeaf(subject.sent.At(question.path), slices.Clone(question.path), func(path document.Path) {
		answers = append(answers, r.answer(subject, path))
	})
	return answers, nil
}

func (r *Rendering) find(title string) (explained, error) {
	titles := []string{compositeName}
	for _, resource := range r.Resources() {
		titles = append(titles, resource.Title)
		if resource.Title != title {
			continue
		}
		subject := explained{title: title, name: resource.Name, role: trace.Target, desired: resource.Desired, originOf: resource.OriginOf}
		if resource.Desired.Exists() {
			subject.sent = resource.parent.Applied(resource.Resource).With("status", resource.Desired.Get("status"))
		}
		return subject, nil
	}
	if title == compositeName {
		xr := &r.Result.Composite
		return explained{title: title, role: trace.Source, desired: xr.Desired, sent: xr.Desired, originOf: xr.OriginOf}, nil
	}
	hint := cmp.Or(spelling.Hint(title, slices.Values(titles)), fmt.Sprintf("; there are %.300s", strings.Join(titles, ", ")))
	return explained{}, fault.Invalid("", "no resource is named %q%s", title, hint)
}

func eachLeaf(v document.Value, path document.Path, visit func(document.Path)) {
	if v.Len() == 0 || v.IsSecret() {
		visit(path)
		return
	}
	for i, item := range v.Items() {
		eachLeaf(item, append(path, document.Index(i)), visit)
	}
	for key, value := range v.Members() {
		eachLeaf(value, append(path, document.Key(key)), visit)
	}
}

func (r *Rendering) answer(subject explained, path document.Path) Answer {
	answer := Answer{Field: subject.title + ":" + path.String(), Value: subject.sent.At(path), Attempts: r.attempts(subject, path)}
	switch {
	case !subject.desired.Exists():
		answer.Remark = ", since the resource is not rendered"
	case !answer.Value.Exists():
		answer.Remark = lookAlike(subject.sent, path)
	case !document.Equal(answer.Value, subject.desired.At(path)):
		answer.Remark = ", which Crossplane sets"
	default:
		origin := subject.originOf(path)
		answer.Place = r.placeOf(origin, path)
		answer.Text = r.textAt(origin, answer.Place)
		answer.Reads = origin.Reads
		if answer.Value.HoldsSecret() || subject.desired.HoldsSecret() && strings.Contains(answer.Text, ",") {
			answer.Text = "" // the line may spell a secret out, if only as another field of a flow map
		}
	}
	return answer
}

// placeOf returns the line that wrote a field. In a base that is the field's own.
func (r *Rendering) placeOf(origin pipeline.Origin, path document.Path) workspace.Place {
	if origin.File != "" {
		return workspace.Place{File: origin.File, Line: origin.Line}
	}
	source := r.Origins.Find(origin.Pointer)
	if origin.BaseOf != "" {
		source = source.Part(path.Pointer())
	}
	return source.LocateLine("", origin.Line)
}

// textAt returns the text of the line that placeOf gave, if that is in a document.
func (r *Rendering) textAt(origin pipeline.Origin, place workspace.Place) string {
	switch source := r.Origins.Find(origin.Pointer); {
	case origin.File != "" || source.File == nil:
		return ""
	case origin.Line > 0:
		return nthLine(source.Str(), origin.Line)
	default:
		return nthLine(source.File.Decoded(), place.Line)
	}
}

func nthLine(text string, number int) string {
	for line := range strings.Lines(text) {
		number--
		if number == 0 {
			return strings.TrimSpace(line)
		}
	}
	return ""
}

// lookAlike suggests a key for the first one of a path that is missing.
func lookAlike(v document.Value, path document.Path) string {
	for _, segment := range path {
		next := v.Child(segment)
		if !next.Exists() {
			return spelling.Hint(segment.Key, v.Keys())
		}
		v = next
	}
	return ""
}

func (r *Rendering) attempts(subject explained, path document.Path) []trace.Entry {
	var attempts []trace.Entry
	for _, entry := range r.Result.Trace.Entries {
		route := entry.Step.Route
		if entry.Status == trace.Applied || route == nil || route.To != subject.role {
			continue
		}
		isOwn := subject.role == trace.Source || entry.Resource == subject.name
		output := route.Output.Plain()
		overlaps := output != nil && (output.HasPrefix(path) || path.HasPrefix(output))
		if isOwn && (overlaps || entry.Status == trace.Blocked) {
			attempts = append(attempts, entry)
		}
	}
	return attempts
}
