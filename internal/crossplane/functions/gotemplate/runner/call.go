package runner

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"text/template/parse"

	"github.com/patchbay-dev/patchbay/internal/fault"
)

// function is something that a template can call.
type function struct {
	name       string
	parameters []reflect.Type
	variadic   bool // the last parameter may be left out or repeated
	carries    bool // see carriers
	prints     bool // see printers
	builds     bool // see builders
	price      price
	body       body
}

// body does the work of a function. An error that is no fault is taken to quote values.
type body func(r *run, args arguments) (any, error)

// newFunction takes the parameters from the type of a Go function.
func newFunction(name string, signature reflect.Type, price price, body body) *function {
	f := &function{name: name, variadic: signature.IsVariadic(), price: price, body: body}
	f.carries, f.prints, f.builds = carriers[name], printers[name], builders[name]
	f.parameters = slices.Collect(signature.Ins())
	if f.variadic {
		last := len(f.parameters) - 1
		f.parameters[last] = f.parameters[last].Elem()
	}
	return f
}

func methodFunction(name string, method reflect.Value) *function {
	return newFunction(name, method.Type(), escaped, reflectedBody(method))
}

func (r *run) callFunction(name *parse.IdentifierNode, in inputs) (any, error) {
	if name.Ident == "and" || name.Ident == "or" {
		return r.shortCircuit(in, name.Ident == "or")
	}
	return r.invoke(name, functions()[name.Ident], in)
}

// shortCircuit returns the first input whose truth is stopAt, or else the last.
func (r *run) shortCircuit(in inputs, stopAt bool) (any, error) {
	if in.count() == 0 {
		return nil, failure("takes at least 1 argument")
	}
	var value any
	for _, word := range in.written() {
		var err error
		value, err = r.argument(word, anyType)
		if err != nil || isTrue(value) == stopAt {
			return value, err
		}
	}
	if in.isPiped {
		return in.piped, nil
	}
	return value, nil
}

// invoke evaluates the arguments, pays for the call, and makes it.
func (r *run) invoke(node parse.Node, f *function, in inputs) (any, error) {
	first := len(r.operands)
	defer r.dropOperands(first)
	if err := r.pushOperands(f, in); err != nil {
		return nil, err
	}
	outer := r.secrets.beginCall()
	result, err := r.payAndCall(node, f, r.operands[first:])
	isSecret, err := r.secrets.endCall(outer, err)
	return veilIf(isSecret, result), err
}

func (r *run) payAndCall(node parse.Node, f *function, args arguments) (any, error) {
	for i := 0; i < len(args) && !f.carries; i++ {
		args[i] = r.secrets.reveal(args[i])
	}
	reserved, err := r.chargeCall(f.name, f.price, args)
	if err != nil {
		return nil, err
	}
	r.call = node
	result, err := r.callRecovering(f, args)
	if err != nil {
		return nil, err
	}
	bytes := bytesOfResult(reserved, result)
	if err := r.spend(bytes, 0); err != nil {
		return nil, err
	}
	r.garbage.noteCall(f, args, result, bytes)
	if f.prints {
		r.notePrinted(args, result)
	}
	return r.element(result)
}

func (r *run) pushOperands(f *function, in inputs) error {
	if err := f.checkCount(in.count()); err != nil {
		return err
	}
	written := in.written()
	for i := range in.count() {
		want := f.parameters[min(i, len(f.parameters)-1)]
		var value any
		var err error
		if i < len(written) {
			value, err = r.argument(written[i], want)
		} else {
			value, err = convert(in.piped, want)
		}
		if err != nil {
			return err
		}
		r.operands = append(r.operands, value)
	}
	return r.checkStackSize()
}

func (r *run) dropOperands(keep int) { r.operands = r.operands[:keep] }

func (f *function) checkCount(given int) error {
	wanted := len(f.parameters)
	switch {
	case f.variadic && given < wanted-1:
		return failure("%s takes at least %s, and is given %d", f.name, countArguments(wanted-1), given)
	case !f.variadic && given != wanted:
		return failure("%s takes %s, and is given %d", f.name, countArguments(wanted), given)
	default:
		return nil
	}
}

func countArguments(count int) string {
	if count == 1 {
		return "1 argument"
	}
	return fmt.Sprintf("%d arguments", count)
}

// callRecovering makes a call. Many of sprig's functions report a wrong argument by panicking.
func (r *run) callRecovering(f *function, args arguments) (result any, err error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			err = failure("%s failed", f.name).WithDetail(abbreviateDetail(fmt.Sprint(panicked)))
		}
	}()
	result, err = f.body(r, args)
	if err == nil {
		return result, nil
	}
	if known, isFault := errors.AsType[*fault.Error](err); isFault {
		return nil, known
	}
	return nil, failure("%s failed", f.name).WithDetail(abbreviateDetail(err.Error()))
}

func abbreviateDetail(text string) string { return fmt.Sprintf("%.2000s", text) }

// libraryBody calls a Go function. The commonest signatures are spared reflection, which costs more than they do.
func libraryBody(library any) body {
	switch f := library.(type) {
	case func(string) string:
		return func(_ *run, args arguments) (any, error) { return f(args.text(0)), nil }
	case func(int, string) string:
		return func(_ *run, args arguments) (any, error) { return f(args.number(0), args.text(1)), nil }
	case func(string, string) bool:
		return func(_ *run, args arguments) (any, error) { return f(args.text(0), args.text(1)), nil }
	case func(string, any) string:
		return func(_ *run, args arguments) (any, error) { return f(args.text(0), args[1]), nil }
	case func(string, ...any) string:
		return func(_ *run, args arguments) (any, error) { return f(args.text(0), args[1:]...), nil }
	case func(...any) string:
		return func(_ *run, args arguments) (any, error) { return f(args...), nil }
	case func(any) string:
		return func(_ *run, args arguments) (any, error) { return f(args[0]), nil }
	case func(any) any:
		return func(_ *run, args arguments) (any, error) { return f(args[0]), nil }
	case func(any) []any:
		return func(_ *run, args arguments) (any, error) { return f(args[0]), nil }
	case func(any, ...any) any:
		return func(_ *run, args arguments) (any, error) { return f(args[0], args[1:]...), nil }
	default:
		return reflectedBody(reflect.ValueOf(library))
	}
}

func reflectedBody(library reflect.Value) body {
	return func(_ *run, args arguments) (any, error) {
		signature := library.Type()
		canFail := signature.NumOut() == 2 && signature.Out(1) == errorType
		if signature.NumOut() != 1 && !canFail {
			return nil, failure("a template cannot call a method with %d results", signature.NumOut())
		}
		values := make([]reflect.Value, len(args))
		for i, arg := range args {
			values[i] = reflect.ValueOf(arg)
			if arg == nil {
				values[i] = reflect.Zero(anyType)
			}
		}
		results := library.Call(values)
		if canFail {
			if err, failed := results[1].Interface().(error); failed {
				return nil, err
			}
		}
		return results[0].Interface(), nil
	}
}

// callLibrary calls one of sprig's functions with arguments that have been paid for.
func (r *run) callLibrary(name string, args ...any) (any, error) {
	return libraryBody(library()[name])(r, args)
}
