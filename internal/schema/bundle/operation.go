package bundle

import (
	"cmp"
	"fmt"
	"mime"
	"regexp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
)

type operation struct {
	name  string // its operationId, or else as in "POST /pets"
	place *place
}

var (
	methods         = []string{"get", "put", "post", "delete", "options", "head", "patch", "trace"}
	readableVersion = regexp.MustCompile(`^3\.[01](\.|$)`)
)

// operations returns all that can be read, and why the first of the others cannot.
func (f *files) operations() (found []operation, unread error) {
	resolve := func(p *place) *place {
		resolved, err := f.resolve(p)
		unread = cmp.Or(unread, err)
		return cmp.Or(resolved, p)
	}
	for _, section := range []string{"paths", "webhooks"} {
		items := resolve(f.main.root.key(section))
		for route := range items.Keys() {
			if !f.affords(1) {
				return nil, f.err
			}
			item := resolve(items.key(route))
			for method := range item.Keys() {
				if slices.Contains(methods, method) && f.affords(1) {
					each := resolve(item.key(method))
					name := cmp.Or(each.Get("operationId").Text(), strings.ToUpper(method)+" "+route)
					found = append(found, operation{name: name, place: each})
				}
			}
		}
	}
	return found, cmp.Or(f.err, unread)
}

func namesOf(operations []operation) []string {
	names := make([]string, len(operations))
	for i, each := range operations {
		names[i] = each.name
	}
	return names
}

func listed(names []string) string {
	const most = 50
	if len(names) == 0 {
		return "none"
	}
	text := fmt.Sprintf("%.4000s", strings.Join(names[:min(len(names), most)], ", "))
	if len(names) > most {
		text += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return text
}

func (f *files) askForOperation() error {
	how := "send {document, operation} or {document, pointer}"
	if f.main.name != "" {
		how = "add #operationId or #/pointer to the file's name"
	}
	operations, _ := f.operations()
	return f.main.root.invalid("this is a whole OpenAPI document, so choose one of its schemas: %s. Its operations: %s",
		how, listed(namesOf(operations)))
}

func (f *files) findOperation(name string) (*place, error) {
	root := f.main.root
	if !readableVersion.MatchString(root.Get("openapi").Text()) {
		return nil, root.invalid("only an OpenAPI 3.0 or 3.1 document has operations to choose from; any other needs a pointer, which starts with a slash")
	}
	operations, unread := f.operations()
	names := namesOf(operations)
	first := slices.Index(names, name)
	switch {
	case unread != nil && (first < 0 || fault.EndsRequest(unread)):
		return nil, unread
	case first < 0:
		hint := cmp.Or(spelling.Hint(name, slices.Values(names)), "; it has "+listed(names))
		return nil, root.invalid("the document has no operation %.200q%s", name, hint)
	}
	for _, other := range operations[first+1:] {
		if other.name == name && other.place != operations[first].place {
			return nil, other.place.invalid("two operations are named %.200q; choose the schema by its pointer", name)
		}
	}
	return operations[first].place, nil
}

func (f *files) schemaOfOperation(choice Choice) (*place, error) {
	found, err := f.findOperation(choice.Operation)
	if err != nil {
		return nil, err
	}
	responses := found.key("responses")
	statuses := listed(slices.Collect(responses.Keys()))
	if choice.Response == "" {
		if !found.Get("requestBody").IsSet() {
			return nil, found.invalid("the operation %.200q has no request body; its responses: %s", choice.Operation, statuses)
		}
		return f.schemaOfBody(found.key("requestBody"))
	}
	class := choice.Response[:1]
	for _, status := range []string{choice.Response, class + "XX", class + "xx", "default"} {
		if responses.Get(status).Exists() {
			return f.schemaOfBody(responses.key(status))
		}
	}
	return nil, found.invalid("the operation %.200q has no response %s; its responses: %s", choice.Operation, choice.Response, statuses)
}

// schemaOfBody takes a request body or a response.
func (f *files) schemaOfBody(body *place) (*place, error) {
	body, err := f.resolve(body)
	if err != nil {
		return nil, err
	}
	content := body.key("content")
	mediaTypes := slices.Collect(content.Keys())
	best, bestFit := "", 0
	for _, mediaType := range mediaTypes {
		if fit := fitForJSON(mediaType); fit > bestFit && content.Dig(mediaType, "schema").IsSet() {
			best, bestFit = mediaType, fit
		}
	}
	if bestFit == 0 {
		return nil, body.invalid("this body has no schema for JSON; its media types: %s", listed(mediaTypes))
	}
	return content.key(best).key("schema"), nil
}

// fitForJSON is 0 for a media type that holds no JSON, and the higher the more surely it does.
func fitForJSON(written string) int {
	mediaType, _, _ := mime.ParseMediaType(written)
	switch {
	case mediaType == "application/json":
		return 4
	case mediaType == "application/json-patch+json": // a list of edits, where the others have the object
		return 1
	case strings.HasSuffix(mediaType, "+json") || strings.HasSuffix(mediaType, "/json"):
		return 3
	case mediaType == "application/*" || mediaType == "*/*":
		return 2
	default:
		return 0
	}
}
