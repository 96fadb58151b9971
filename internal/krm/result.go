package krm

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// bytesPerResult is about what a result takes in memory and in a reply, its texts aside.
const bytesPerResult = 512

// Result is a match, a write, a warning or an error. Only the last two have a code and a pointer, which leads
// into the list.
type Result struct {
	fault.Diagnostic

	item          *item // may be nil
	path          string
	fieldPath     document.Path // set for the hits of a search-replace
	before, after document.Value
}

var writeMessages = map[document.Op]string{
	document.OpAdd:     "added the field",
	document.OpReplace: "replaced the value",
	document.OpRemove:  "removed the field",
	document.OpNone:    "the field has this value already",
}

const matchMessage = "the field matches"

// fieldResult shows only scalars: an orchestrator prints each value in a line, and the items hold the rest.
func fieldResult(item *item, message, path string, before, after document.Value) Result {
	return Result{Diagnostic: fault.Note("", "", "%s", message), item: item, path: path, before: ifScalar(before), after: ifScalar(after)}
}

func ifScalar(v document.Value) document.Value {
	if v.IsContainer() || !v.IsSet() {
		return document.Value{}
	}
	return v.Redacted()
}

func errorResults(failure *fault.Error, item *item) (results []Result) {
	for _, d := range failure.Diagnostics() {
		d.Message = d.Text(true)
		d.Detail = ""
		results = append(results, Result{Diagnostic: d, item: item})
	}
	if failure.Omitted > 0 {
		results[len(results)-1].Message += fmt.Sprintf(" (and %d more)", failure.Omitted)
	}
	return results
}

func isWarning(r Result) bool { return r.Severity == fault.SeverityWarning }

func warningsAsErrors(results []Result) []Result {
	results = slices.DeleteFunc(results, func(r Result) bool { return !isWarning(r) })
	for i, r := range results {
		results[i].Severity = fault.SeverityError
		results[i].Code = fault.StrictWarning
		results[i].Message = string(r.Code) + ": " + r.Message
	}
	return results
}

// Resource names the item that the result is about, as in "Service/shop", or returns "".
func (r *Result) Resource() string {
	if r.item == nil {
		return ""
	}
	return r.item.name()
}

// IsWrite reports whether the result tells of a write, which the items show too.
func (r *Result) IsWrite() bool { return r.path != "" && r.Message != matchMessage }

// Field returns the path of the field that was matched or written, or "".
func (r *Result) Field() string { return r.path }

// value returns the result as the KRM Functions Specification has it.
func (r *Result) value() document.Value {
	message := r.Message
	if r.Pointer != "" {
		message = r.Pointer + ": " + message
	}
	members := []document.Member{document.TextField("message", message), document.TextField("severity", string(r.Severity))}
	if r.item != nil {
		members = append(members, r.item.reference(), r.field(), r.item.file())
	}
	return document.NewObject(append(members, objectField("tags", document.TextField("code", string(r.Code))))...)
}

func (r *Result) field() document.Member {
	if r.path == "" {
		return document.Member{}
	}
	return objectField("field",
		document.TextField("path", r.path), document.Field("currentValue", r.before), document.Field("proposedValue", r.after))
}

func (i *item) reference() document.Member {
	metadata := i.Value.Get("metadata")
	return objectField("resourceRef",
		document.TextField("apiVersion", i.Value.Get("apiVersion").Text()), document.TextField("kind", i.Value.Get("kind").Text()),
		document.TextField("name", metadata.Get("name").Text()), document.TextField("namespace", metadata.Get("namespace").Str()))
}

func (i *item) file() document.Member {
	path := i.orchestratorAnnotation("path")
	var index document.Value
	if n, err := strconv.ParseInt(i.orchestratorAnnotation("index"), 10, 32); err == nil && path != "" {
		index = document.NewInt(n)
	}
	return objectField("file", document.TextField("path", path), document.Field("index", index))
}

// objectField returns a member whose value is an object of the members. It is left out if that object is empty.
func objectField(key string, members ...document.Member) document.Member {
	if object := document.NewObject(members...); object.Len() > 0 {
		return document.Field(key, object)
	}
	return document.Member{}
}
