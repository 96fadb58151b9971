package wire

import (
	"context"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/service/held"
)

// Held answers a SpecRequest with a PatchReply.
func Held(spec *held.Spec) Operation {
	return func(ctx context.Context, _ *service.Service, body document.Value, query Query) (Reply, error) {
		given, err := readDocuments(body)
		if err != nil {
			return Reply{}, err
		}
		result, err := spec.Run(ctx, given, query.Options)
		if err != nil {
			return Reply{}, err
		}
		write := func(w *document.Writer) {
			w.Open('{').Key("revision").Word(spec.Revision)
			writePatch(w, result, query)
			w.Close('}')
		}
		return Reply{Write: write, Trace: result.Trace}, nil
	}
}

var documentFields = []string{"source", "target", "targetText", "environment"}

// readDocuments reads a SpecRequest, which is also an item of a batch.
func readDocuments(body document.Value) (service.Documents, error) {
	if body.Kind() != document.Object {
		return service.Documents{}, fault.Invalid("", "this must be an object of documents, not %s", body.Kind())
	}
	var faults fault.List
	for key, value := range body.Members() {
		switch {
		case !slices.Contains(documentFields, key):
			faults.Add(fault.Invalid(document.Keys(key).Pointer(), "only source, target, targetText and environment can be sent here, and not %.100q%s",
				key, spelling.Hint(key, slices.Values(documentFields))))
		case key == "targetText" && value.IsSet() && value.Kind() != document.String:
			faults.Add(fault.Invalid(patch.TextPointer, "targetText must be a string, not %s", value.Kind()))
		}
	}
	return service.ReadDocuments(body), faults.Err()
}

// SpecList is the SpecList of some Specs.
func SpecList(specs []*held.Spec) Reply {
	return Reply{Write: func(w *document.Writer) {
		w.Open('{').Key("specs").Open('[')
		for _, spec := range specs {
			w.Open('{').Key("name").String(spec.Name).Key("description").String(spec.Description).Key("revision").Word(spec.Revision).Close('}')
		}
		w.Close(']').Close('}')
	}}
}
