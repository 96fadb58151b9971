package runner

import (
	"encoding/base64"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"
)

// NameAnnotation gives a rendered resource its name in the Composition.
const NameAnnotation = "gotemplating.fn.crossplane.io/composition-resource-name"

func setResourceNameAnnotation(_ *run, args arguments) (any, error) {
	return NameAnnotation + ": " + args.text(0), nil
}

func getCompositeResource(r *run, args arguments) (any, error) {
	found, _, err := copyAt[dict](r, args.dict(0), "observed", "composite", "resource")
	return found, err
}

func composedPart(part string) body {
	return func(r *run, args arguments) (any, error) {
		name, ok := asPathKey(args.text(1))
		if !ok {
			return dict(nil), nil
		}
		found, _, err := copyAt[dict](r, args.dict(0), "observed", "resources", name, part)
		return found, err
	}
}

func getExtraResources(r *run, args arguments) (any, error) {
	name, ok := asPathKey(args.text(1))
	if !ok {
		return []any(nil), nil
	}
	items, found, err := copyAt[[]any](r, args.dict(0), "requiredResources", name, "items")
	if !found && err == nil {
		items, _, err = copyAt[[]any](r, args.dict(0), "extraResources", name, "items")
	}
	return items, err
}

func getExtraResourcesFromContext(r *run, args arguments) (any, error) {
	name, ok := asPathKey(args.text(1))
	if !ok {
		return []any(nil), nil
	}
	items, _, err := copyAt[[]any](r, args.dict(0), "context", "apiextensions.crossplane.io/extra-resources", name, "items")
	return items, err
}

// asPathKey gives the key that the real getters look for. They put the name between the brackets of a field path,
// where a number is an index, quotes fall away, and a bracket spoils the path.
func asPathKey(name string) (string, bool) {
	_, err := strconv.ParseUint(name, 10, 32)
	isIndex := err == nil
	return strings.Trim(name, `'"`), name != "" && !isIndex && !strings.ContainsAny(name, "[]")
}

// requestFields are the fields of a RunFunctionRequest.
var requestFields = setOf("meta observed desired input context credentials extraResources requiredResources requiredSchemas")

// getCredentialData finds nothing once the template has set a field of its own in the request, because the real
// function turns the request back into protobuf first.
func getCredentialData(r *run, args arguments) (any, error) {
	var decoded map[string][]byte
	for key := range args.dict(0) {
		if !requestFields[key] {
			return decoded, nil
		}
	}
	data, _, err := copyAt[dict](r, args.dict(0), "credentials", args.text(1), "credentialData", "data")
	if err != nil || len(data) == 0 {
		return decoded, err
	}
	if err := r.payFor("getCredentialData", sameSize, data); err != nil {
		return nil, err
	}
	decoded = make(map[string][]byte, len(data))
	for key, value := range data {
		text, _ := value.(string)
		decoded[key], _ = base64.StdEncoding.DecodeString(text) // the pipeline has encoded it
	}
	return decoded, nil
}

// valueAt follows keys through dicts. A null at the end is found.
func (r *run) valueAt(value any, keys ...string) (any, bool, error) {
	for _, key := range keys {
		entries, _ := value.(dict)
		if r.options.TrackReads {
			r.noteRead(entries, key)
		}
		child, found := entries[key]
		if !found {
			return nil, false, nil
		}
		var err error
		value, err = r.element(r.secrets.reveal(child))
		if err != nil {
			return nil, false, err
		}
	}
	return orNil(value), true, nil
}

// copyAt returns a deep copy of the value at some keys, if that is a T or null.
func copyAt[T dict | []any](r *run, root dict, keys ...string) (T, bool, error) {
	var none T
	value, found, err := r.valueAt(root, keys...)
	if !found || err != nil {
		return none, false, err
	}
	value, err = r.copyData(value)
	typed, ok := value.(T)
	return typed, ok || value == nil, err
}

// copyData copies a value as a round trip through JSON would. What has not been opened needs no copy.
func (r *run) copyData(value any) (any, error) {
	if err := r.descend(); err != nil {
		return nil, err
	}
	defer r.ascend()
	if err := r.spend(bytesPerEntry, 0); err != nil {
		return nil, err
	}
	switch value := value.(type) {
	case nil, bool, string, int64:
		return value, nil
	case veiled:
		copied, err := r.copyData(value.value)
		return veilIf(true, copied), err
	case *place:
		if value.opened != nil {
			return r.copyData(value.opened)
		}
		return value.copy(), nil
	case dict:
		return r.copyDict(value)
	case []any:
		return r.copyList(value)
	}
	if err := r.payFor("copy", escaped, value); err != nil {
		return nil, err
	}
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	var copied any
	err = json.Unmarshal(text, &copied)
	return copied, err
}

func (r *run) copyDict(entries dict) (any, error) {
	if entries == nil {
		return nil, nil
	}
	copied := make(dict, len(entries))
	for key, value := range entries {
		var err error
		copied[key], err = r.copyData(value)
		if err != nil {
			return nil, err
		}
	}
	if original := r.placeOf(entries); original != nil {
		r.setContent(original.copy(), copied)
	}
	return copied, nil
}

func (r *run) copyList(items []any) (any, error) {
	if items == nil {
		return nil, nil
	}
	copied := []any{}
	for _, item := range items {
		item, err := r.copyData(item)
		if err != nil {
			return nil, err
		}
		copied = append(copied, item)
	}
	return copied, nil
}
