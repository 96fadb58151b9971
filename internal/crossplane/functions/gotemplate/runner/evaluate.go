package runner

import (
	"reflect"
	"text/template/parse"
)

// null is a null that was found in a dict or a list, whereas nil is a value that is missing. They differ in that
// a field of nil is missing too, and a field of null is an error. The end of a command turns null into nil.
type null struct{}

func orNull(value any) any {
	if value == nil {
		return null{}
	}
	return value
}

func orNil(value any) any {
	if _, isNull := value.(null); isNull {
		return nil
	}
	return value
}

// inputs are what a command is given: the arguments after its first word, and what is piped into it.
type inputs struct {
	command *parse.CommandNode // nil for a word that is an argument itself
	piped   any
	isPiped bool
}

func (in inputs) written() []parse.Node {
	if in.command == nil {
		return nil
	}
	return in.command.Args[1:]
}

func (in inputs) count() int {
	if in.isPiped {
		return len(in.written()) + 1
	}
	return len(in.written())
}

func (r *run) evaluatePipeline(pipe *parse.PipeNode) (any, error) {
	if err := r.descend(); err != nil {
		return nil, err
	}
	defer r.ascend()
	firstRead := len(r.reads)
	var value any
	for i, command := range pipe.Cmds {
		result, err := r.evaluate(command.Args[0], inputs{command: command, piped: value, isPiped: i > 0})
		if err != nil {
			return nil, r.at(command, err)
		}
		value = orNil(result)
	}
	for _, name := range pipe.Decl {
		if err := r.bind(name.Ident[0], pipe.IsAssign, binding{value: value, reads: r.readsSince(firstRead)}); err != nil {
			return nil, r.at(pipe, err)
		}
	}
	return value, nil
}

func (r *run) bind(name string, isAssignment bool, value binding) error {
	if !isAssignment {
		r.variables = append(r.variables, variable{name: name, binding: value})
		return r.checkStackSize()
	}
	target, err := r.variable(name)
	if err == nil {
		target.binding = value
	}
	return err
}

// evaluate gives the value of one word of a command.
func (r *run) evaluate(word parse.Node, in inputs) (any, error) {
	switch word := word.(type) {
	case *parse.IdentifierNode:
		return r.callFunction(word, in)
	case *parse.FieldNode:
		return r.follow(word, r.use(r.dot, true), word.Ident, in)
	case *parse.VariableNode:
		found, err := r.variable(word.Ident[0])
		if err != nil {
			return nil, err
		}
		fields := word.Ident[1:]
		return r.follow(word, r.use(found.binding, len(fields) > 0), fields, in)
	case *parse.ChainNode:
		receiver, err := r.evaluate(word.Node, inputs{})
		if err != nil {
			return nil, err
		}
		return r.follow(word, receiver, word.Field, in)
	}
	if in.count() > 0 {
		return nil, notAFunction(word.String())
	}
	switch word := word.(type) {
	case *parse.PipeNode:
		return r.evaluatePipeline(word)
	case *parse.DotNode:
		return r.use(r.dot, false), nil
	default:
		return untypedConstant(word)
	}
}

func notAFunction(name string) error {
	return failure("%s is not a function, so it takes no arguments", abbreviate(name))
}

// follow goes through a chain of fields. The inputs are for the last, which may be a method.
func (r *run) follow(node parse.Node, value any, fields []string, in inputs) (any, error) {
	if len(fields) == 0 && in.count() > 0 {
		return nil, notAFunction(node.String())
	}
	for i, name := range fields {
		var given inputs
		if i == len(fields)-1 {
			given = in
		}
		var err error
		value, err = r.field(node, value, name, given)
		if err != nil {
			return nil, err
		}
	}
	return value, nil
}

func (r *run) field(node parse.Node, receiver any, name string, in inputs) (any, error) {
	switch receiver := receiver.(type) {
	case dict:
		if in.count() > 0 {
			return nil, notAFunction(name)
		}
		value, found, err := r.lookUp(node, receiver, name)
		if found || err != nil {
			return value, err
		}
		return r.missingField(name, null{})
	case veiled:
		return r.secretField(node, receiver, name, in)
	case nil:
		return r.missingField(name, nil)
	case null:
		return nil, failure("there is no field %.100s in null", name)
	default:
		return r.reflectedField(node, receiver, name, in)
	}
}

// secretField counts as a call, since the field may be a method.
func (r *run) secretField(node parse.Node, receiver veiled, name string, in inputs) (any, error) {
	outer := r.secrets.beginCall()
	value, err := r.field(node, r.secrets.reveal(receiver), name, in)
	isSecret, err := r.secrets.endCall(outer, err)
	return veilIf(isSecret, value), err
}

func (r *run) missingField(name string, zero any) (any, error) {
	switch r.template.missingKey {
	case MissingIsZero:
		return zero, nil
	case MissingIsError:
		return nil, failure("there is no field %.100s, and the option missingkey=error is set", name)
	default:
		return nil, nil
	}
}

// reflectedField is a field or method of what some function returned: a time, a version, a condition, a typed map.
func (r *run) reflectedField(node parse.Node, receiver any, name string, in inputs) (any, error) {
	value := reflect.ValueOf(receiver)
	if method := value.MethodByName(name); method.IsValid() {
		return r.invoke(node, methodFunction(name, method), in)
	}
	value = reflect.Indirect(value)
	var found reflect.Value
	switch {
	case value.Kind() == reflect.Struct:
		found = value.FieldByName(name)
	case value.Kind() == reflect.Map && stringType.AssignableTo(value.Type().Key()):
		found = value.MapIndex(reflect.ValueOf(name))
		if !found.IsValid() && in.count() == 0 {
			return r.missingField(name, orNull(reflect.Zero(value.Type().Elem()).Interface()))
		}
	}
	if !found.IsValid() || !found.CanInterface() {
		return nil, failure("there is no field %.100s in %s", name, describe(receiver))
	}
	if in.count() > 0 {
		return nil, notAFunction(name)
	}
	return orNull(found.Interface()), nil
}
