package workspace

import (
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Place is a line of a file. The zero Place is nowhere.
type Place struct {
	File string
	Line int
}

func (p Place) String() string {
	if p.File == "" {
		return "patchbay"
	}
	if p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}

// Located is a diagnostic, and the line that it is about.
type Located struct {
	fault.Diagnostic
	Place Place
}

// FileError is a file that could be opened, but not read as documents.
type FileError struct {
	Name  string
	Cause error
}

func (e *FileError) Error() string { return e.Name + ": " + e.Cause.Error() }

// Diagnostics returns each fault at its line.
func (e *FileError) Diagnostics() []Located {
	var all []Located
	for _, d := range fault.From(e.Cause).Diagnostics() {
		d.Detail = ""
		all = append(all, Located{Diagnostic: d, Place: Place{File: e.Name, Line: max(d.Line, 1)}})
	}
	return all
}
