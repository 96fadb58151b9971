package runner

import (
	"maps"
	"reflect"
	"slices"
)

// merging is sprig's merge or mergeOverwrite. Sprig's own could make a dict hold itself halfway, and then follow it
// without end.
func merging(overwrite bool) body {
	return func(r *run, args arguments) (any, error) {
		args[0] = r.secrets.reveal(args[0])
		into := args.dict(0)
		for i := 1; i < len(args); i++ {
			args[i] = r.secrets.spill(args[i])
			if into == nil && args.dict(i) != nil {
				into = dict{}
			}
			if err := r.merge(into, args.dict(i), overwrite); err != nil {
				return nil, err
			}
		}
		return into, nil
	}
}

func (r *run) merge(into, from dict, overwrite bool) error {
	if err := r.descend(); err != nil {
		return err
	}
	defer r.ascend()
	if err := r.spend(len(from)*bytesPerEntry, 0); err != nil {
		return err
	}
	r.garbage.noteChange(into)
	for _, key := range slices.Sorted(maps.Keys(from)) {
		if err := r.spend(0, len(key)); err != nil {
			return err
		}
		if err := r.mergeKey(into, key, from[key], overwrite); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) mergeKey(into dict, key string, value any, overwrite bool) error {
	if into[key] == nil || value == nil {
		if value != nil || overwrite {
			into[key] = value
		}
		return nil
	}
	old, err := r.element(into[key])
	if err != nil {
		return err
	}
	value, err = r.element(value)
	if err != nil {
		return err
	}
	if old, _ := unveil(old); isMap(old) && isMap(value) {
		if err := r.mergeMaps(old, r.secrets.spill(value), overwrite); err != nil || isTrue(old) {
			return err
		}
	}
	if overwrite || !isTrue(old) {
		into[key] = value
	}
	return nil
}

func (r *run) mergeMaps(into, from any, overwrite bool) error {
	if isNil(reflect.ValueOf(into)) {
		return nil
	}
	intoDict, intoIsDict := into.(dict)
	fromDict, fromIsDict := from.(dict)
	if intoIsDict && fromIsDict {
		return r.merge(intoDict, fromDict, overwrite)
	}
	// Maps of other types, as from split, are left to sprig. It is given a copy, which holds no part of into.
	lifted := len(r.secrets.reveils)
	if err := r.payFor("merge", cloned, into, from); err != nil {
		return err
	}
	if len(r.secrets.reveils) > lifted { // putting these back would undo the merge
		r.secrets.reveils = r.secrets.reveils[:lifted]
		r.secrets.spilled = true
	}
	r.garbage.noteChange(dict{"": into})
	name := "merge"
	if overwrite {
		name = "mergeOverwrite"
	}
	clone, err := r.callLibrary("deepCopy", from)
	if err != nil {
		return err
	}
	_, err = r.callLibrary(name, dict{"": into}, dict{"": clone})
	return err
}

func isMap(value any) bool {
	plain, _ := unveil(value)
	return reflect.ValueOf(plain).Kind() == reflect.Map
}
