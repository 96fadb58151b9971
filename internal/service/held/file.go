// Package held is the Spec: a patch with its guards, its schemas and its fixed documents, kept in a file by an author
// who is not its caller. A server holds a set of them, and runs each by its name.
package held

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// IsFile reports whether a document is meant for a Spec. One with a slip in its header is too, so that it is refused
// and not passed over.
func IsFile(v document.Value) bool {
	apiVersion, kind := object.TypeOf(v)
	isOurs := strings.HasPrefix(apiVersion, "patchbay.")
	return kind == "Spec" && (isOurs || apiVersion == "") || isOurs && v.Get("spec").Exists()
}

// CheckFile checks the fields of a Spec's file, all but its steps and its schemas.
func CheckFile(limits *limit.Limits, file document.Value) error {
	var faults fault.List
	faults.Add(apispec.CheckEnvelope(limits, "SpecFile", file))
	for role, schema := range file.Get("schemas").Members() {
		if !schema.IsSet() {
			faults.Add(fault.Invalid(document.Keys("schemas", role).Pointer(), "the schema is empty, and so would check nothing"))
		}
	}
	for _, field := range []string{"source", "target", "environment"} {
		if file.Get(field).Exists() && file.Dig("example", field).Exists() {
			faults.Add(fault.Invalid("/example/"+field, "the Spec fixes %s, so no caller can send it", field))
		}
	}
	return faults.Err()
}

// Request returns the request that a Spec's file makes of what its caller gives. The caller may give only what the
// file leaves open. The file's schemas are values, and not the names of other files.
func Request(file document.Value, given service.PatchRequest) (service.PatchRequest, error) {
	own := service.ReadPatchRequest(file)
	request := given
	request.IsSpec = true
	request.Spec = own.Spec
	if own.Redact.Exists() {
		request.Redact = document.NewArray(slices.Concat(own.Redact.Items(), given.Redact.Items())...)
	}
	var faults fault.List
	faults.Add(fix("/schemas/source", own.Schemas.Source, &request.Schemas.Source))
	faults.Add(fix("/schemas/target", own.Schemas.Target, &request.Schemas.Target))
	faults.Add(fix("/allowWrites", own.AllowWrites, &request.AllowWrites))
	faults.Add(fix("/denyWrites", own.DenyWrites, &request.DenyWrites))
	if len(own.Select) > 0 {
		if len(given.Select) > 0 {
			faults.Add(errFixed("/select"))
		}
		request.Select = own.Select
	}
	documents, err := withFixed(own.Documents, given.Documents)
	faults.Add(err)
	request.Documents = documents
	return request, faults.Err()
}

// withFixed returns the documents that a caller gave, with those that a Spec fixes.
func withFixed(fixed, given service.Documents) (service.Documents, error) {
	var faults fault.List
	faults.Add(fix("/source", fixed.Source, &given.Source))
	faults.Add(fix("/target", fixed.Target, &given.Target))
	faults.Add(fix("/environment", fixed.Environment, &given.Environment))
	if fixed.Target.Exists() && given.TargetText != nil {
		faults.Add(errFixed("/target"))
	}
	return given, faults.Err()
}

func fix(pointer string, own document.Value, value *document.Value) error {
	switch {
	case !own.Exists():
		return nil
	case value.Exists():
		return errFixed(pointer)
	}
	*value = own
	return nil
}

func errFixed(pointer string) error {
	return fault.Invalid(pointer, "the Spec fixes %s, so a caller cannot give it", strings.ReplaceAll(pointer[1:], "/", "."))
}
