package runner

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"text/template/parse"
)

// sequence is what a range goes through.
type sequence struct {
	length int
	at     func(i int) (key, item any)
}

func (r *run) runRange(node *parse.RangeNode) error {
	defer r.dropVariables(len(r.variables))
	subject, err := r.evaluateStatement(node.Pipe)
	if err != nil {
		return err
	}
	plain, isSecret := unveil(subject.value)
	items, err := r.sequenceOf(plain, len(node.Pipe.Decl))
	if err != nil {
		return r.at(node.Pipe, err)
	}
	r.countArm(&node.BranchNode, items.length > 0)
	if items.length <= 0 {
		err = r.runList(node.ElseList)
	}
	sweeper := sweeper{builtBefore: r.garbage.built}
	for i := 0; i < items.length && err == nil; i++ {
		if err := sweeper.sweep(r); err != nil {
			return err
		}
		key, item := items.at(i)
		err = r.runIteration(node, veilIf(isSecret, key), binding{value: veilIf(isSecret, item), reads: subject.reads})
	}
	if errors.Is(err, errBreak) {
		return nil
	}
	return err
}

func (r *run) runIteration(node *parse.RangeNode, key any, item binding) error {
	defer r.dropVariables(len(r.variables))
	err := r.countIteration()
	if err != nil {
		return err
	}
	item.value, err = r.element(item.value)
	if err != nil {
		return err
	}
	values := [...]binding{{value: key, reads: item.reads}, item}
	declared := node.Pipe.Decl
	for i, name := range declared {
		target, err := r.variable(name.Ident[0])
		if err != nil {
			return err
		}
		target.binding = values[len(values)-len(declared)+i]
	}
	err = r.runWithDot(node.List, item)
	if errors.Is(err, errContinue) {
		return nil
	}
	return err
}

func (r *run) sequenceOf(value any, variables int) (sequence, error) {
	switch value := value.(type) {
	case nil:
		return sequence{}, nil
	case []any:
		return sequence{length: len(value), at: func(i int) (any, any) { return i, value[i] }}, nil
	}
	reflected := reflect.ValueOf(value)
	switch {
	case reflected.Kind() == reflect.Slice:
		item := func(i int) (any, any) { return i, reflected.Index(i).Interface() }
		return sequence{length: reflected.Len(), at: item}, nil
	case reflected.Kind() == reflect.Map:
		return r.entriesOf(reflected)
	case !isInteger(reflected):
		return sequence{}, failure("range cannot go through %s", describe(value))
	case variables > 1:
		return sequence{}, failure("a range over a number takes only one variable")
	}
	number := func(i int) (any, any) { return nil, reflect.ValueOf(i).Convert(reflected.Type()).Interface() }
	return sequence{length: saturatedInt(reflected), at: number}, nil
}

// entriesOf goes through a map as it is now, in the order of its keys.
func (r *run) entriesOf(m reflect.Value) (sequence, error) {
	type entry struct{ key, value any }
	if err := r.spend(m.Len()*bytesPerEntry, 0); err != nil {
		return sequence{}, err
	}
	entries := make([]entry, 0, m.Len())
	for key, value := range m.Seq2() {
		entries = append(entries, entry{key: key.Interface(), value: value.Interface()})
	}
	slices.SortFunc(entries, func(a, b entry) int { return compareKeys(a.key, b.key) })
	at := func(i int) (any, any) { return orNull(entries[i].key), entries[i].value }
	return sequence{length: len(entries), at: at}, nil
}

// compareKeys orders the keys of a map. Only fromYaml makes keys that are not strings.
func compareKeys(a, b any) int {
	x, aIsString := a.(string)
	y, bIsString := b.(string)
	if aIsString && bIsString {
		return cmp.Compare(x, y)
	}
	if less, err := lessThan(a, b); err == nil {
		if less {
			return -1
		}
		return 1
	}
	return cmp.Compare(fmt.Sprintf("%T %[1]v", a), fmt.Sprintf("%T %[1]v", b))
}
