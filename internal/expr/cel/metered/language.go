// Package metered compiles and runs strangers' CEL within a budget, for steps and for a CRD's rules alike.
//
// CEL's parser and checker cannot be interrupted, so an expression is priced before each. CEL's own cost tracker
// charges after a call has returned, which is too late for a replace() that makes a terabyte, so every call is
// priced from its arguments.
package metered

import (
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/functions"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
)

// LongestExpression is the most bytes that an expression may have.
const LongestExpression = 10_000

// Function is a function that needs the request's budget, and so cannot be an ordinary binding.
type Function func(run *Run, args []ref.Val) ref.Val

// Language is a set of functions. Its programs share one table of them, where CEL would give each a copy.
type Language struct {
	Env        *cel.Env
	dispatcher interpreter.Dispatcher
	own        map[string]Function
	inference  map[string]inference // by function
}

// NewLanguage returns the language of an environment, in which own take the place of functions of the same name.
// It panics if CEL refuses the environment, which no request has a part in.
func NewLanguage(env *cel.Env, own map[string]Function) *Language {
	env = Must(env.Extend(boundMacros(env), cel.EagerlyValidateDeclarations(true)))
	l := &Language{Env: env, dispatcher: interpreter.NewDispatcher(), own: own, inference: map[string]inference{}}
	for name, function := range env.Functions() {
		// Until it is checked, a call of sets.contains looks like one of contains.
		member := name[strings.LastIndexByte(name, '.')+1:]
		l.addInference(name, function)
		if member != name {
			l.addInference(member, function)
		}
		if err := l.dispatcher.Add(Must(function.Bindings())...); err != nil {
			panic(err)
		}
	}
	return l
}

// Must is for setting up a language from constants.
func Must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

// With returns the language with more variables or types. It may not be given functions.
func (l Language) With(options ...cel.EnvOption) (_ *Language, err error) {
	l.Env, err = l.Env.Extend(options...)
	return &l, err
}

var (
	equals    = &functions.Overload{Binary: types.Equal}
	notEquals = &functions.Overload{Binary: func(a, b ref.Val) ref.Val { return types.Bool(types.Equal(a, b) != types.True) }}
	unbound   = &functions.Overload{}
)

func (l *Language) overload(call interpreter.InterpretableCall) *functions.Overload {
	switch call.Function() {
	case operators.Equals:
		return equals
	case operators.NotEquals:
		return notEquals
	}
	for _, name := range []string{call.OverloadID(), call.Function()} {
		if overload, found := l.dispatcher.FindOverload(name); found {
			return overload
		}
	}
	return unbound
}

// optMap and optFlatMap copy what they are called on, so a chain of them doubles the parser's work at each link.
const mostCopiedNodes = 1000

func boundMacros(env *cel.Env) cel.EnvOption {
	var bounded []cel.Macro
	for _, macro := range env.Macros() {
		name := macro.Function()
		if name != "optMap" && name != "optFlatMap" {
			continue
		}
		expand := func(factory cel.MacroExprFactory, target ast.Expr, args []ast.Expr) (ast.Expr, *cel.Error) {
			if countNodes(target) > mostCopiedNodes {
				return nil, factory.NewError(target.ID(), "the chain before "+name+" is too long")
			}
			return macro.Expander()(factory, target, args)
		}
		bounded = append(bounded, cel.ReceiverMacro(name, macro.ArgCount(), expand))
	}
	return cel.Macros(bounded...)
}
