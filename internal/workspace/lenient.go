package workspace

import (
	"slices"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Leniency lets a Reader take a file that kubectl and crossplane render take, such as one that repeats a key.
// It is safe for concurrent use.
type Leniency struct {
	mutex    sync.Mutex
	warnings []Located
}

// Warnings returns the first fault of each file that was taken in spite of it.
func (l *Leniency) Warnings() []Located {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Clone(l.warnings)
}

// parse calls read with a strict reader, and if that fails and the Reader is lenient, with one like kubectl's.
func (r *Reader) parse(f *File, read func(yaml.Reader) error) error {
	err := read(yaml.Reader{Limits: r.Limits, JSONComments: true})
	if err == nil {
		return nil
	}
	broken := &FileError{Name: f.Name, Cause: err}
	if r.Leniency == nil || fault.EndsRequest(err) || read(yaml.Reader{Limits: r.Limits, AsKubectl: true}) != nil {
		return broken
	}
	warning := broken.Diagnostics()[0]
	warning.Severity = fault.SeverityWarning
	warning.Message += "; the file is read as kubectl reads it"

	r.Leniency.mutex.Lock()
	defer r.Leniency.mutex.Unlock()
	r.Leniency.warnings = append(r.Leniency.warnings, warning)
	return nil
}
