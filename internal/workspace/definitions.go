package workspace

import (
	"slices"
	"strconv"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/schema/skim"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// Up to this many CRDs are read and checked whether or not they are used. A provider has thousands.
const mostCRDsReadAtOnce = 32

// Definitions reads CRDs and XRDs, and passes over resources of other kinds, so that a folder of manifests will do.
// Where there are many CRDs, each is only a header until its Whole is asked for.
func (r *Reader) Definitions(paths ...string) ([]Document, error) {
	found, err := r.Find(paths...)
	if err != nil {
		return nil, err
	}
	var definitions []Document
	for _, file := range Map(r.Progress, "reading", found.Files, r.skimFile) {
		if file.err != nil {
			return nil, file.err
		}
		definitions = append(definitions, file.documents...)
	}
	if len(paths) > 0 && len(definitions) == 0 {
		return nil, PathErrorf("there is no CRD or XRD in %s", paths[0])
	}
	for i, doc := range definitions {
		if len(definitions) > mostCRDsReadAtOnce && object.IsCRD(doc.Value) {
			continue
		}
		if definitions[i], err = doc.Whole(); err != nil {
			return nil, err
		}
	}
	return definitions, nil
}

// skimmedFile is the definitions of one file, or why it cannot be read.
type skimmedFile struct {
	documents []Document
	err       error
}

func (r *Reader) skimFile(name string) skimmedFile {
	f, err := r.Open(name)
	if err != nil {
		return skimmedFile{err: err}
	}
	entries, err := skim.File(r.Limits, f.Name, f.Text, f.Format)
	if err != nil {
		return skimmedFile{err: &FileError{Name: f.Name, Cause: err}}
	}
	entries = slices.DeleteFunc(entries, func(entry *skim.Entry) bool {
		return !object.IsCRD(entry.Header) && !object.IsXRD(entry.Header)
	})

	withoutText := NewFile(f.Name, "")
	readAll := sync.OnceValues(func() ([]Document, error) {
		documents, err := r.ParseAll(NewFile(withoutText.Name, entries[0].Text()))
		for i, doc := range documents {
			documents[i] = doc.Frozen()
		}
		return documents, err
	})
	var skimmed skimmedFile
	for _, entry := range entries {
		header := Document{Value: entry.Header, File: withoutText, Nth: entry.Document, Pointer: entry.Path.Pointer()}
		header.whole = func() (Document, error) {
			documents, err := readAll()
			if err != nil {
				return Document{}, err
			}
			return documents[entry.Document].Part(entry.Path.Pointer()), nil
		}
		skimmed.documents = append(skimmed.documents, header)
	}
	return skimmed
}

// Deferred returns the header of the definition in a file, which is read only if its Whole is asked for.
func (r *Reader) Deferred(name string, header document.Value) Document {
	whole := sync.OnceValues(func() (Document, error) {
		doc, err := r.One(name)
		return doc.Frozen(), err
	})
	return Document{Value: header.Freeze(), File: NewFile(name, ""), whole: whole}
}

// Whole returns all of a CRD that may be only a header. Any other document is whole already.
func (d Document) Whole() (Document, error) {
	if d.whole == nil {
		return d, nil
	}
	return d.whole()
}

// UseCRDs is UseAll for the field crds. Those that are only headers are left to the finder, which reads one when
// its kind is asked for.
func (o Origins) UseCRDs(crds []Document) ([]document.Value, service.CRDFinder) {
	isHeader := func(doc Document) bool { return doc.whole != nil }
	sent := o.UseAll("/crds", slices.DeleteFunc(slices.Clone(crds), isHeader))
	if len(sent) == len(crds) {
		return sent, nil
	}
	return sent, func(group, kind string) (document.Value, string, error) {
		for i, doc := range slices.Backward(crds) {
			if !isHeader(doc) || !object.Defines(doc.Value, group, kind) {
				continue
			}
			pointer := "/crds/" + strconv.Itoa(len(sent)+i)
			whole, err := doc.Whole()
			if err != nil {
				return document.Value{}, pointer, fault.Invalid("", "%v", err)
			}
			return o.Use(pointer, whole), pointer, nil
		}
		return document.Value{}, "", nil
	}
}

// CompiledOnDemand has a render compile only the CRDs that it uses, which also keeps a broken one from failing every render.
func CompiledOnDemand(definitions []Document) []Document {
	for i, doc := range definitions {
		if doc.whole == nil && object.IsCRD(doc.Value) {
			definitions[i].whole = func() (Document, error) { return doc, nil }
		}
	}
	return definitions
}
