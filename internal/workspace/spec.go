package workspace

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/service/held"
)

// ResolveSpec returns a Spec's file with the schemas that it names in the place of their names. It notes where each
// field stands.
func (r *Reader) ResolveSpec(file Document, origins Origins) (document.Value, error) {
	origins.UseFields(file)
	resolved := file.Value
	for _, role := range []string{"source", "target"} {
		named := file.Field("schemas").Field(role)
		if named.Kind() != document.String {
			continue
		}
		found, err := r.SchemaIn(filepath.Dir(file.File.Path), named.Str())
		if errors.As(err, new(PathError)) || err == nil && !found.Exists() {
			refusal := fault.Invalid("", "%v", cmp.Or(err, errors.New("the schema's name is empty")))
			refusal.Faults[0].Line = named.Locate("").Line
			err = &FileError{Name: file.File.Name, Cause: refusal}
		}
		if err != nil {
			return resolved, err
		}
		if found.File != nil {
			resolved = resolved.WithAt(document.Keys("schemas", role), origins.Use("/schemas/"+role, found))
		}
	}
	return resolved, nil
}

// CompileSpec compiles a Spec's file. Its error is a Faults.
func (r *Reader) CompileSpec(ctx context.Context, s *service.Service, file Document) (*held.Spec, error) {
	origins := Origins{}
	resolved, err := r.ResolveSpec(file, origins)
	if err != nil {
		return nil, faultsOf(err)
	}
	spec, err := held.Compile(ctx, s, resolved)
	if err == nil {
		return spec, nil
	}
	return nil, origins.PlaceAllIn(file, err)
}

// PlaceAllIn places the faults of an error. One that is about a field which is not there stands at a document's start.
func (o Origins) PlaceAllIn(doc Document, err error) Faults {
	faults := o.PlaceAll(nil, err)
	for i := range faults {
		faults[i].Place = cmp.Or(faults[i].Place, doc.Locate(""))
	}
	return faults
}

// Faults are errors, each at its line.
type Faults []Located

// Error quotes no document, so it may be logged.
func (f Faults) Error() string {
	lines := make([]string, len(f))
	for i, located := range f {
		lines[i] = located.Place.String() + ": " + located.Message
	}
	return strings.Join(lines, "\n")
}

func faultsOf(err error) Faults {
	if broken, isPlaced := errors.AsType[*FileError](err); isPlaced {
		return broken.Diagnostics()
	}
	return Faults{{Diagnostic: fault.Invalid("", "%v", err).Diagnostics()[0]}}
}

var mentionsSpec = regexp.MustCompile(`\bapiVersion["']?\s*:\s*["']?patchbay\.|\bkind["']?\s*:\s*["']?Spec\b`)

// LoadSpecs compiles each Spec in a folder and below it, and passes over other files. It fails if any is at fault.
func LoadSpecs(ctx context.Context, s *service.Service, folder string) (held.Set, error) {
	names, err := MountedFiles(folder)
	if err != nil {
		return nil, err
	}
	r := &Reader{Limits: s.Limits()}
	specs := held.Set{}
	places := map[string]Place{}
	var faults Faults
	for _, name := range names {
		files, err := r.specsIn(name)
		if err != nil {
			faults = append(faults, faultsOf(err)...)
		}
		for _, file := range files {
			spec, err := r.CompileSpec(ctx, s, file)
			if failed, ok := errors.AsType[Faults](err); ok {
				faults = append(faults, failed...)
				continue
			}
			place := file.Locate("/metadata/name")
			if earlier, isTaken := places[spec.Name]; isTaken {
				twin := fault.Invalid("", "the Spec at %s has this name too", earlier)
				faults = append(faults, Located{Diagnostic: twin.Diagnostics()[0], Place: place})
			}
			places[spec.Name] = place
			specs[spec.Name] = spec
		}
	}
	if len(faults) > 0 {
		return nil, faults
	}
	return specs, nil
}

// specsIn parses only a file that mentions a Spec, since another may be large, or no YAML that we read.
func (r *Reader) specsIn(name string) ([]Document, error) {
	f, err := r.Open(name)
	if err != nil || !mentionsSpec.MatchString(cmp.Or(f.Decoded(), f.Text)) {
		return nil, err
	}
	documents, err := r.ParseAll(f)
	return slices.DeleteFunc(documents, func(doc Document) bool { return !held.IsFile(doc.Value) }), err
}
