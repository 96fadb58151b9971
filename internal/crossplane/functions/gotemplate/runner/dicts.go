package runner

import (
	"fmt"
	"maps"
	"slices"
	"text/template/parse"
)

func makeList(r *run, args arguments) (any, error) {
	items := make([]any, len(args))
	copy(items, args)
	return items, r.spend((len(args)+1)*bytesPerItem, 0)
}

func makeDict(r *run, args arguments) (any, error) {
	const bytesPerDict = 4 * bytesPerEntry
	if err := r.spend(bytesPerDict+len(args)/2*bytesPerEntry, 0); err != nil {
		return nil, err
	}
	entries := make(dict, len(args)/2)
	for pair := range slices.Chunk(args, 2) {
		key, err := r.keyText(r.secrets.reveal(pair[0]))
		if err != nil {
			return nil, err
		}
		entries[key] = ""
		if len(pair) == 2 {
			entries[key] = pair[1]
		}
	}
	return entries, nil
}

// keyText spells a key as toString does.
func (r *run) keyText(key any) (string, error) {
	switch key := key.(type) {
	case string:
		return key, nil
	case []byte:
		return string(key), r.spend(len(key), 0)
	}
	if err := r.payFor("dict", sameSize, key); err != nil {
		return "", err
	}
	return fmt.Sprint(key), nil
}

func get(r *run, args arguments) (any, error) {
	value, found, err := r.lookUp(r.call, args.dict(0), args.text(1))
	if !found {
		return "", err
	}
	return value, err
}

func hasKey(r *run, args arguments) (any, error) {
	_, found, err := r.lookUp(r.call, args.dict(0), args.text(1))
	return found, err
}

func set(r *run, args arguments) (any, error) {
	args[0] = r.secrets.reveal(args[0])
	args[1] = r.secrets.spill(args[1])
	entries := args.dict(0)
	if entries == nil {
		return nil, failure("cannot set a key in a missing dict")
	}
	if err := r.spend(bytesPerEntry, 0); err != nil {
		return nil, err
	}
	r.garbage.noteChange(entries)
	entries[args.text(1)] = args[2]
	return entries, nil
}

// dig takes keys, a default and a dict.
func dig(r *run, args arguments) (any, error) {
	if len(args) < 3 {
		return nil, failure("dig takes at least 3 arguments, and is given %d", len(args))
	}
	path := args[:len(args)-2]
	fallback := args[len(args)-2]
	value := args[len(args)-1]
	for _, key := range path {
		if _, isString := key.(string); !isString {
			return nil, failure("a key must be a string, and is %s", describe(key))
		}
	}
	for i := range path {
		value = r.secrets.reveal(value)
		entries, isDict := value.(dict)
		if !isDict {
			return nil, failure("cannot dig into %s", describe(value))
		}
		child, found, err := r.lookUp(r.call, entries, path.text(i))
		if !found || err != nil {
			return fallback, err
		}
		value = child
	}
	return value, nil
}

// keys lists each dict's keys in order, which is one of the orders that sprig can give.
func keys(r *run, args arguments) (any, error) {
	all := []string{}
	for i := range args {
		all = append(all, r.sortedKeys("keys", args.dict(i))...)
	}
	return all, nil
}

func values(r *run, args arguments) (any, error) {
	entries := args.dict(0)
	all := make([]any, 0, len(entries))
	for _, key := range r.sortedKeys("values", entries) {
		all = append(all, entries[key])
	}
	return all, nil
}

func (r *run) sortedKeys(name string, entries dict) []string {
	if len(entries) > 1 && r.options.Seed == "" && !r.ignoresOrder() {
		r.noteUse(Order, name)
	}
	return slices.Sorted(maps.Keys(entries))
}

// ignoresOrder reports whether the statement at hand sorts, counts or searches, and so hides the order of a list.
func (r *run) ignoresOrder() bool {
	ignores, known := r.orderless[r.statement]
	if !known {
		if r.orderless == nil {
			r.orderless = map[*parse.PipeNode]bool{}
		}
		ignores = calls(r.statement, "sortAlpha", "len", "has", "mustHas", "empty")
		r.orderless[r.statement] = ignores
	}
	return ignores
}
