package held

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Spec is a compiled Spec. It never changes, and is safe for concurrent use.
type Spec struct {
	Name, Description string
	// Revision is a hash of the file and its schemas.
	Revision string
	Schemas  service.Schemas
	// Fixed holds the documents that a caller cannot give.
	Fixed   service.Documents
	Example document.Value // a body, or Absent
	Patch   *patch.Patch

	service *service.Service
	trace   trace.Level
	strict  bool
	callers []string                 // nil for anyone
	types   func() []document.Member // its schemas in the description of the Specs
}

const revisionBytes = 8

// Compile checks and compiles a Spec's file, whose schemas are values. Pointers in faults lead into the file.
func Compile(ctx context.Context, s *service.Service, file document.Value) (*Spec, error) {
	if err := CheckFile(s.Limits(), file); err != nil {
		return nil, err
	}
	request, err := Request(file, service.PatchRequest{})
	if err != nil {
		return nil, err
	}
	request = request.Shareable()
	compiled, err := s.CompilePatch(ctx, request, service.Options{})
	if err != nil {
		return nil, err
	}
	// As YAML, so that a change of spelling or of a tag is a change.
	written, err := edit.Print(limit.NewBudget(ctx, s.Limits()), file.Without("schemas"))
	if err != nil {
		return nil, err
	}
	hash := sha256.Sum256([]byte(written + file.Get("schemas").String()))
	spec := &Spec{
		Name:        object.Name(file),
		Description: file.Get("description").Str(),
		Revision:    hex.EncodeToString(hash[:revisionBytes]),
		Schemas:     request.Schemas,
		Fixed:       request.Documents,
		Example:     file.Get("example").Shareable(),
		Patch:       compiled,
		service:     s,
		trace:       cmp.Or(trace.Level(file.Get("trace").Str()), trace.Summary),
		strict:      file.Get("strict").IsTrue(),
	}
	spec.types = sync.OnceValue(spec.makeTypes)
	for _, name := range file.Get("callers").Items() {
		spec.callers = append(spec.callers, name.Str())
	}
	return spec, nil
}

// Admits reports whether a caller who is known by some names may run the Spec.
func (s *Spec) Admits(names ...string) bool {
	return s.callers == nil || slices.ContainsFunc(names, func(name string) bool { return slices.Contains(s.callers, name) })
}

var levels = []trace.Level{trace.None, trace.Summary, trace.Full}

// Bind returns a caller's options as the Spec allows them. None can loosen it.
func (s *Spec) Bind(options service.Options) service.Options {
	if slices.Index(levels, options.Level()) >= slices.Index(levels, s.trace) {
		options.Trace = s.trace
	}
	options.Strict = options.Strict || s.strict
	return options
}

// Run runs the Spec on a caller's documents, with options that Bind has given.
func (s *Spec) Run(ctx context.Context, given service.Documents, options service.Options) (*patch.Result, error) {
	return s.RunBy(given, func(documents service.Documents) (*patch.Result, error) {
		return s.service.RunPatch(ctx, s.Patch, documents, options)
	})
}

// RunBy is Run for a caller that runs the Spec's Patch itself, as a batch does. The documents that the Spec fixes
// are added to those that are given, and but for the target they are withheld from the result.
func (s *Spec) RunBy(given service.Documents, run func(service.Documents) (*patch.Result, error)) (*patch.Result, error) {
	documents, err := withFixed(s.Fixed, given)
	if err != nil {
		return nil, err
	}
	result, err := run(documents)
	if err != nil {
		return nil, err
	}
	if s.Fixed.Source.Exists() {
		result.Source = document.Value{}
	}
	if s.Fixed.Environment.Exists() {
		result.Environment = document.Value{}
	}
	return result, nil
}
