package metered

import "github.com/google/cel-go/common/ast"

// boundTypes bounds the depth and the size of any type that the checker can work out.
//
// Without variables, a type nests no deeper than the literals. A loop's variable can take on any type of the
// expression, if only by being compared with it, and what is then built around the variable adds to that type.
// No type can hold itself, so each variable adds once.
func boundTypes(root ast.Expr) (depth, size int) {
	var b typeBounder
	b.walk(root, growth{})
	depth = 1 + b.deepest + b.added.levels
	const mostDoublings = 40
	return depth, depth << min(b.added.doublings, mostDoublings)
}

// growth is what the expressions around a value make of its type.
type growth struct {
	levels    int
	doublings int // as {a: a} does
}

type variable struct {
	name     string
	declared growth // at its loop
	most     growth // from there to any use of it
}

type typeBounder struct {
	deepest int
	added   growth
	inScope []*variable
}

func (b *typeBounder) walk(e ast.Expr, around growth) {
	b.deepest = max(b.deepest, around.levels)
	switch e.Kind() {
	case ast.IdentKind:
		b.use(e.AsIdent(), around)
	case ast.SelectKind:
		b.walk(e.AsSelect().Operand(), around)
	case ast.ListKind:
		around.levels++
		b.walkEach(e.AsList().Elements(), around)
	case ast.MapKind:
		b.walkMap(e.AsMap(), around)
	case ast.StructKind:
		for _, field := range e.AsStruct().Fields() {
			b.walk(field.AsStructField().Value(), around)
		}
	case ast.CallKind:
		b.walkCall(e.AsCall(), around)
	case ast.ComprehensionKind:
		b.walkLoop(e.AsComprehension(), around)
	}
}

func (b *typeBounder) walkEach(expressions []ast.Expr, around growth) {
	for _, e := range expressions {
		b.walk(e, around)
	}
}

func (b *typeBounder) walkMap(literal ast.MapExpr, around growth) {
	around.levels++
	inKey := around
	inKey.doublings++
	for _, entry := range literal.Entries() {
		key := entry.AsMapEntry().Key()
		if key.AsCall().FunctionName() == "dyn" {
			b.walk(key, around)
		} else {
			b.walk(key, inKey)
		}
		b.walk(entry.AsMapEntry().Value(), around)
	}
}

func (b *typeBounder) walkCall(call ast.CallExpr, around growth) {
	switch call.FunctionName() {
	case "type", "of", "ofNonZeroValue", "optional.of", "first", "last", "_?._", "_[?_]":
		around.levels++
	case "cel.@mapInsert":
		around.levels++
		around.doublings++
	}
	if call.IsMemberFunction() {
		b.walk(call.Target(), around)
	}
	b.walkEach(call.Args(), around)
}

func (b *typeBounder) walkLoop(loop ast.ComprehensionExpr, around growth) {
	b.walkEach([]ast.Expr{loop.IterRange(), loop.AccuInit()}, around)
	outer := len(b.inScope)
	for _, name := range []string{loop.IterVar(), loop.IterVar2(), loop.AccuVar()} {
		b.inScope = append(b.inScope, &variable{name: name, declared: around})
	}
	b.walkEach([]ast.Expr{loop.LoopCondition(), loop.LoopStep(), loop.Result()}, around)
	var most growth
	for _, v := range b.inScope[outer:] {
		most.levels += v.most.levels
		most.doublings = max(most.doublings, v.most.doublings)
	}
	b.added.levels += most.levels
	b.added.doublings += most.doublings
	b.inScope = b.inScope[:outer]
}

func (b *typeBounder) use(name string, around growth) {
	for i := len(b.inScope) - 1; i >= 0; i-- {
		v := b.inScope[i]
		if v.name != name {
			continue
		}
		v.most.levels = max(v.most.levels, around.levels-v.declared.levels)
		v.most.doublings = max(v.most.doublings, around.doublings-v.declared.doublings)
		return
	}
}
