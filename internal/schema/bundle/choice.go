package bundle

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/jsonschema"
	"github.com/patchbay-dev/patchbay/internal/schema/openapi"
)

// Choice names one schema of a document. The zero Choice is the whole document.
type Choice struct {
	Pointer   string
	Operation string // stands for its request body, unless there is a Response
	Response  string // a status
}

var status = regexp.MustCompile(`^([1-5](\d\d|XX|xx)|default)$`)

// ParseChoice reads what follows the # after a file's name: /pointer, operationId or operationId:status.
func ParseChoice(fragment string) Choice {
	if strings.HasPrefix(fragment, "/") {
		return Choice{Pointer: "#" + fragment}
	}
	if colon := strings.LastIndexByte(fragment, ':'); colon > 0 && status.MatchString(fragment[colon+1:]) {
		return Choice{Operation: fragment[:colon], Response: fragment[colon+1:]}
	}
	return Choice{Operation: fragment}
}

// ReadChoice reads the fields that stand beside a document.
func ReadChoice(source document.Value) (Choice, error) {
	fields := []string{"document", "pointer", "operation", "response"}
	choice := Choice{Pointer: source.Get("pointer").Str(), Operation: source.Get("operation").Str()}
	var faults fault.List
	for key, value := range source.Members() {
		pointer := document.Keys(key).Pointer()
		switch {
		case !slices.Contains(fields, key):
			faults.Add(fault.Invalid(pointer, "%.80q may not stand beside document%s", key, spelling.Hint(key, slices.Values(fields))))
		case key == "document" && value.Kind() != document.Object:
			faults.Add(fault.Invalid(pointer, "document must be an object, not %s", value.Kind()))
		case key == "document" || !value.IsSet():
		case key == "response" && !status.MatchString(value.Text()):
			faults.Add(fault.Invalid(pointer, "response must be a status, such as 200, 2XX or default"))
		case key == "response" && choice.Operation == "":
			faults.Add(fault.Invalid(pointer, "response needs an operation"))
		case key == "response":
			choice.Response = value.Text()
		case value.Kind() != document.String:
			faults.Add(fault.Invalid(pointer, "%s must be a string, not %s", key, value.Kind()))
		case key == "pointer" && choice.Operation != "":
			faults.Add(fault.Invalid(pointer, "give either pointer or operation"))
		}
	}
	return choice, faults.Err()
}

// unneeded returns the keyword that marks the properties which need not be there.
func (c Choice) unneeded() string {
	switch {
	case c.Operation == "":
		return ""
	case c.Response == "":
		return "readOnly"
	default:
		return "writeOnly"
	}
}

// NeedsChoice reports whether what was given as a schema is the description of a whole API.
func NeedsChoice(source document.Value) bool { return isAPI(source) && !source.Get("$ref").Exists() }

// AskForChoice is the refusal of a source that NeedsChoice.
func AskForChoice(budget *limit.Budget, source document.Value) error {
	_, err := newFiles(budget, Source{Document: source}).choose(Choice{})
	return err
}

func (f *files) choose(choice Choice) (*place, error) {
	root := f.main.root
	pointer := choice.Pointer
	if fragment, isFragment := strings.CutPrefix(pointer, "#"); isFragment {
		pointer = fragment
		if decoded, err := url.PathUnescape(fragment); err == nil {
			pointer = decoded
		}
	}
	switch {
	case choice.Operation != "":
		return f.schemaOfOperation(choice)
	case pointer == "" && NeedsChoice(root.Value):
		return nil, f.askForOperation()
	case pointer == "":
		return root, nil
	}
	chosen, found := root.atPointer(pointer)
	if !found {
		return nil, root.missing(pointer)
	}
	if !chosen.isSchema() {
		return nil, chosen.invalid("the pointer %.200q leads to something that is not a schema", pointer)
	}
	return chosen, nil
}

func (p *place) missing(pointer string) error {
	tokens, isPointer := document.SplitPointer(pointer)
	if !isPointer {
		return p.invalid("a pointer must start with a slash, as /components/schemas/Pet does")
	}
	hint := ""
	for _, segment := range p.PathOf(tokens) {
		if !p.Child(segment).Exists() {
			hint = spelling.Hint(segment.Key, p.Keys())
			break
		}
		p = p.child(segment)
	}
	return p.invalid("the pointer %.200q leads to nothing%s", pointer, hint)
}

// isSchema tells a schema from what holds one, such as a request body. JSON Schema would take that for a schema with
// unknown keywords, and pass every document.
func (p *place) isSchema() bool {
	if p.Kind() != document.Object {
		return p.Kind() == document.Bool
	}
	keys := slices.Collect(p.Keys())
	isKeyword := func(key string) bool { return openapi.IsKeyword(key) || slices.Contains(jsonschema.Keywords, key) }
	if len(keys) > 0 && !slices.ContainsFunc(keys, isKeyword) {
		return false
	}
	path := p.path()
	if len(path) == 1 && (path[0].Key == "$defs" || path[0].Key == "definitions") {
		return false
	}
	if !isAPI(p.file.root.Value) || strings.HasPrefix(path[0].Key, "x-") {
		return true
	}
	isNamed := len(path) > 2 && path.HasPrefix(document.Keys("components", "schemas")) || path[0].Key == "definitions"
	return isNamed || slices.Contains(path, document.Key("schema"))
}
