package cli

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// request is a request body put together from files. It can lead a pointer back to its file and line.
type request struct {
	body    document.Draft
	origins map[string]input // by pointer
}

func newRequest() *request {
	return &request{body: document.NewDraft(document.NewObject()), origins: map[string]input{}}
}

// set makes an input, if it was given, the field at the keys.
func (r *request) set(in input, keys ...string) { r.setAt(document.Keys(keys...), in) }

func (r *request) setList(key string, inputs []input) {
	for i, in := range inputs {
		r.setAt(document.Path{document.Key(key), document.Index(i)}, in)
	}
}

func (r *request) setAt(path document.Path, in input) {
	if in.Exists() {
		r.body.Set(path, in.Value)
		r.origins[path.Pointer()] = in
	}
}

// place is a line of a file. The zero place is nowhere.
type place struct {
	file string
	line int
}

func (p place) String() string {
	if p.file == "" {
		return "patchbay"
	}
	return p.file + ":" + strconv.Itoa(p.line)
}

func (in input) locate(pointer string) place {
	line, _ := in.file.locator().Find(in.nth, in.pointer+pointer)
	return place{file: in.file.name, line: line}
}

func (r *request) locate(pointer string) place {
	for end := len(pointer); end > 0; end = strings.LastIndexByte(pointer[:end], '/') {
		if in, found := r.origins[pointer[:end]]; found {
			return in.locate(pointer[end:])
		}
	}
	return place{}
}

// place finds the line of a diagnostic, and cites by line the other places that it names.
func (r *request) place(d fault.Diagnostic) located {
	d.Fault = d.Citing(func(pointer string) string { return r.locate(pointer).String() })
	return located{Diagnostic: d, place: r.locate(cmp.Or(d.Find(fault.RelationField), d.Pointer))}
}
