package engine

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// jsonPatch applies RFC 6902 to the target.
type jsonPatch struct {
	PatchInput
	operations []operation // of a literal patch
}

type operation struct {
	name       string
	path, from []string
	value      document.Value
}

var operationNames = []string{"add", "remove", "replace", "move", "copy", "test"}

func compileJSONPatch(budget *limit.Budget, spec document.Value) (Action, error) {
	input, err := compilePatchInput(budget, spec)
	if err != nil || !input.Literal.Exists() {
		return &jsonPatch{PatchInput: input}, err
	}
	operations, err := parseOperations(input.Literal)
	return &jsonPatch{PatchInput: input, operations: operations}, fault.Under("/patch", err)
}

func parseOperations(patch document.Value) ([]operation, error) {
	if patch.Kind() != document.Array {
		return nil, fault.Invalid("", "a JSON Patch is an array of operations, not %s", patch.Kind())
	}
	var faults fault.List
	operations := make([]operation, 0, patch.Len())
	for i, spec := range patch.Items() {
		op, err := parseOperation(spec)
		if err != nil {
			faults.AddUnder("/"+strconv.Itoa(i), err)
		}
		operations = append(operations, op)
	}
	return operations, faults.Err()
}

func parseOperation(spec document.Value) (op operation, err error) {
	op = operation{name: spec.Get("op").Str(), value: spec.Get("value")}
	if !slices.Contains(operationNames, op.name) {
		return op, fault.Invalid("/op", "op must be add, remove, replace, move, copy or test%s",
			spelling.Hint(op.name, slices.Values(operationNames)))
	}
	if op.path, err = parsePointer(spec, "path"); err != nil {
		return op, err
	}
	if op.name == "move" || op.name == "copy" {
		op.from, err = parsePointer(spec, "from")
	} else if op.name != "remove" && !op.value.Exists() {
		err = fault.Invalid("/value", "value is required when op is %s", op.name)
	}
	return op, err
}

func parsePointer(spec document.Value, member string) ([]string, error) {
	tokens, ok := document.SplitPointer(spec.Get(member).Str())
	if !ok || spec.Get(member).Kind() != document.String {
		return nil, fault.Invalid("/"+member, "%s must be a JSON Pointer such as /spec/ports/0, with ~0 for ~ and ~1 for /", member)
	}
	return tokens, nil
}

func (p *jsonPatch) apply(e *execution) error {
	patch, err := p.get(e)
	if err != nil {
		return err
	}
	operations := p.operations
	if !p.Literal.Exists() {
		if operations, err = parseOperations(patch); err != nil {
			return fault.Failed("the source is not a JSON Patch: %v", err)
		}
	}
	ownReads := len(e.entry.Reads)
	for i := 0; i < len(operations) && err == nil; i++ {
		err = p.explain(e, i, operations[i].name, operations[i].apply(e))
	}
	// The paths of a patch from the source are values of the source. A patched target shows them in any case.
	isPrivate := !p.Literal.Exists() && err != nil && e.trace.Level != trace.Full
	if isPrivate || patch.HoldsSecret() && slices.ContainsFunc(patch.Items(), hasSecretPath) {
		e.entry.HidePaths(ownReads)
	}
	return err
}

func hasSecretPath(op document.Value) bool {
	return op.Get("path").IsSecret() || op.Get("from").IsSecret()
}

// explain says which operation failed. It returns nil for nil.
func (p *jsonPatch) explain(e *execution, index int, name string, err error) error {
	switch {
	case err == nil:
		return nil
	case p.Literal.Exists():
		err = e.atField("/patch/"+strconv.Itoa(index), err)
	case fault.IsStepFailure(err):
		return fault.Failed("operation %d (%s) fails", index, name).WithDetail(err.Error())
	}
	return fault.About(fmt.Sprintf("operation %d (%s)", index, name), err)
}

func (op operation) apply(e *execution) error {
	switch op.name {
	case "add":
		return addAt(e, op.path, op.value)
	case "move", "copy":
		return op.transfer(e)
	}
	path, err := resolve(e, op.path, false)
	switch {
	case err != nil:
		return err
	case op.name == "replace":
		return e.setTarget(path, op.value)
	case op.name == "remove" && len(path) == 0:
		return fault.Failed("the whole document cannot be removed")
	case op.name == "remove":
		return e.setTarget(path, document.Value{})
	case !document.Equal(e.readTarget(path), op.value):
		return fault.Failed("the value at %.200q is not the one expected", path.Pointer())
	default:
		return e.budget.Work(op.value.Size())
	}
}

func (op operation) transfer(e *execution) error {
	from, err := resolve(e, op.from, false)
	if err != nil {
		return err
	}
	value := e.readTarget(from)
	switch {
	case op.name == "copy":
		return addAt(e, op.path, value)
	case slices.Equal(op.from, op.path):
		return e.setTarget(from, value)
	case len(op.from) < len(op.path) && slices.Equal(op.from, op.path[:len(op.from)]):
		return fault.Failed("%.200q cannot be moved into itself", from.Pointer())
	}
	if err := e.setTarget(from, document.Value{}); err != nil {
		return err
	}
	return addAt(e, op.path, value)
}

func addAt(e *execution, tokens []string, value document.Value) error {
	path, err := resolve(e, tokens, true)
	switch {
	case err != nil:
		return err
	case len(path) > 0 && path[len(path)-1].IsIndex():
		return e.insert(path, value)
	default:
		return e.setTarget(path, value)
	}
}

// resolve finds a pointer in the target. When adding, its last token may be a new key or the end of an array.
func resolve(e *execution, tokens []string, adding bool) (document.Path, error) {
	at := e.peek(trace.Target)
	path := make(document.Path, 0, len(tokens))
	for i, token := range tokens {
		segment := document.Key(token)
		if at.Kind() == document.Array {
			index, ok := parseIndex(token, at.Len())
			if !ok || index > at.Len() {
				return nil, fault.Failed("%.80q is not an index of the array at %.200q", token, path.Pointer())
			}
			segment = document.Index(index)
		}
		if !at.IsContainer() {
			return nil, fault.Failed("%.200q is %s, and has no %.80q", path.Pointer(), at.Kind(), token)
		}
		path = append(path, segment)
		mayBeNew := adding && i == len(tokens)-1
		if !mayBeNew && !at.Child(segment).Exists() {
			return nil, fault.Failed("%.200q does not exist%s", path.Pointer(), spelling.Hint(token, at.Keys()))
		}
		at = at.Child(segment)
	}
	return path, nil
}

func parseIndex(token string, length int) (int, bool) {
	if token == "-" {
		return length, true
	}
	index, err := strconv.Atoi(token)
	return index, err == nil && index >= 0 && strconv.Itoa(index) == token
}
