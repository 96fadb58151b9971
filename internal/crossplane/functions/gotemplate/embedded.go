package gotemplate

import (
	"io/fs"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
)

// Embedded compiles the function that a project builds from a folder of templates. That folder is the source of a
// step that names none.
func Embedded(files fs.FS, folder string) pipeline.Compiler {
	return func(source pipeline.Source) (pipeline.Function, error) {
		if !NamesSource(source.Input) {
			source.Files = files
			source.Input = source.Input.With("source", document.NewString("FileSystem")).
				WithAt(document.Keys("fileSystem", "dirPath"), document.NewString(folder)).Freeze()
		}
		return compile(source)
	}
}

// NamesSource reports whether an input says where its templates are.
func NamesSource(input document.Value) bool { return input.Get("source").IsSet() }
