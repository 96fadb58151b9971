package functionserver

import (
	"time"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/gotemplate"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

var templateKind = gotemplate.Builtin.Kind

// TemplateDefaults are the settings of function-go-templating's own server. The tags make each a flag.
type TemplateDefaults struct {
	Source  string        `name:"default-source"  env:"FUNCTION_GO_TEMPLATING_DEFAULT_SOURCE"  placeholder:"DIR"    help:"Folder of templates for a step whose input names no source."`
	Options []string      `name:"default-options" env:"FUNCTION_GO_TEMPLATING_DEFAULT_OPTIONS" placeholder:"OPTION" help:"Template options for an input that has none, such as missingkey=error."`
	TTL     time.Duration `name:"ttl" placeholder:"1m" help:"How long a template's response holds, if its input does not say."`
}

// apply fills in what the input of a template leaves out.
func (d TemplateDefaults) apply(input document.Value) document.Value {
	if d.Source != "" && object.Kind(input) == "" {
		input = input.With("kind", document.NewString(templateKind))
	}
	if apiVersion, kind := object.TypeOf(input); kind != templateKind && object.Group(apiVersion) != gotemplate.Builtin.Group {
		return input
	}
	if d.Source != "" && input.Get("source").Str() == "" {
		input = input.With("source", document.NewString("FileSystem"))
		input = input.With("fileSystem", document.NewObject(document.TextField("dirPath", d.Source)))
	}
	if len(d.Options) > 0 && !input.Get("options").IsSet() {
		input = input.With("options", document.NewTextList(d.Options))
	}
	if d.TTL != 0 && input.Get("ttl").Str() == "" {
		input = input.With("ttl", document.NewString(d.TTL.String()))
	}
	return input
}
