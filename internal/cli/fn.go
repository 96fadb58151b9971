package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/krm"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

type fnCommand struct {
	Config   string   `placeholder:"FILE" help:"A function config: a ConfigMap of settings, or a Patch. It stands in for the list's own."`
	Settings []string `arg:"" optional:"" name:"key=value" sep:"none" help:"Settings of a search-replace: by-path, by-value, by-value-regex, by-file-path, put-value, put-comment, match."`
}

func (*fnCommand) Help() string {
	return `Reads a ResourceList on standard input and writes it to standard output. Its functionConfig is a ConfigMap of the settings below, or a Patch of fn.patchbay.dev/v1. Given settings or --config, it takes a plain stream of manifests too.

Examples:

  patchbay fn < resource-list.yaml
  patchbay fn by-path=metadata.namespace put-value=dev < resource-list.yaml
  patchbay fn 'by-value-regex=nginx:(.*)' 'put-value=mirror.example/nginx:${1}' < resource-list.yaml
  helm template shop ./chart | patchbay fn --config copy-replicas.yaml`
}

// fnCall is what one run of the function was given.
type fnCall struct {
	settings      []document.Member
	input, config workspace.Document // config has no File unless it came by the flag
}

func (c *fnCommand) Run(s *session) error {
	call, err := c.read(s)
	if err != nil {
		return err
	}
	request := krm.Request{Text: call.input.File.Text, Settings: call.settings}
	if call.config.File != nil {
		request.Config = call.config.File.Text
	}
	outcome, err := s.service.KRM(context.Background(), request, service.Options{Strict: s.strict})
	if err != nil && call.lacksConfig(s.files) {
		return errNoConfig
	}
	if err != nil {
		for _, d := range fault.From(err).Diagnostics() {
			s.stderr.tell(workspace.Located{Diagnostic: d, Place: placeOf(call.input, d.Fault)})
		}
		return errReported
	}
	// kustomize never shows results, and a stream has no place for them, so they are said here.
	for _, result := range outcome.Results {
		if result.Severity != fault.SeverityInfo || outcome.IsStream && !result.IsWrite() {
			s.stderr.tell(call.diagnose(outcome, result))
		}
	}
	if outcome.Format == document.JSON && !outcome.IsStream {
		outcome.Text = escapeControls(outcome.Text)
	}
	// The next command of a pipe must not take unchanged manifests for the result.
	if outcome.Failure == "" || !outcome.IsStream {
		s.stdout.document(outcome.Text)
	}
	if outcome.Failure != "" {
		return reported(outcome.Failure)
	}
	return nil
}

func (c *fnCommand) read(s *session) (call fnCall, err error) {
	if call.settings, err = c.settings(); err != nil {
		return call, err
	}
	if call.config, err = s.files.One(c.Config); err != nil {
		return call, err
	}
	call.input.File, err = s.files.Open("-")
	return call, err
}

func (c *fnCommand) settings() (settings []document.Member, err error) {
	for _, argument := range c.Settings {
		key, value, found := strings.Cut(argument, "=")
		if !found {
			return nil, misusef("the argument %q is not key=value; the ResourceList comes on standard input", argument)
		}
		if slices.ContainsFunc(settings, func(s document.Member) bool { return s.Key == key }) {
			return nil, misusef("%s is given more than once", key)
		}
		settings = append(settings, document.Field(key, document.NewString(value)))
	}
	return settings, nil
}

var errNoConfig = errors.New("standard input holds plain manifests and no ResourceList, so give key=value settings or --config FILE")

// lacksConfig reports whether the input is plain manifests, with nothing that says what to do to them.
func (call fnCall) lacksConfig(reader *workspace.Reader) bool {
	if len(call.settings) > 0 || call.config.File != nil {
		return false
	}
	documents, err := reader.ParseAll(call.input.File)
	return err == nil && len(documents) > 0 && !slices.ContainsFunc(documents, mayBeResourceList)
}

func mayBeResourceList(doc workspace.Document) bool {
	kind := object.Kind(doc.Value)
	return kind == "" || kind == "ResourceList" || doc.Get("items").Exists() || doc.Get("functionConfig").Exists()
}

func placeOf(in workspace.Document, f fault.Fault) workspace.Place {
	if f.Line > 0 || f.Pointer == "" {
		return workspace.Place{File: in.File.Name, Line: max(f.Line, 1)}
	}
	return in.Locate(f.Pointer)
}

// diagnose names the item and the pointer too, since under an orchestrator nobody sees the lines of the list.
func (call fnCall) diagnose(outcome *krm.Outcome, result krm.Result) workspace.Located {
	d := workspace.Located{Diagnostic: result.Diagnostic}
	inConfig, isAboutConfig := strings.CutPrefix(result.Pointer, krm.ConfigPointer)
	switch {
	case call.isAboutArgument(result):
	case isAboutConfig && call.config.File != nil:
		d.Place = call.config.Locate(inConfig)
	case !outcome.IsStream:
		d.Place = call.input.Locate(result.Pointer)
		if isAboutConfig {
			d.Message += " (at " + result.Pointer + ")"
		}
	case outcome.Line(result) > 0:
		d.Place = workspace.Place{File: call.input.File.Name, Line: outcome.Line(result)}
	}
	if field := result.Field(); field != "" {
		d.Message = field + ": " + d.Message
	}
	if resource := result.Resource(); resource != "" {
		d.Message = resource + ": " + d.Message
	}
	return d
}

// isAboutArgument reports whether a result points at or above a setting that came as an argument, and so has no line.
func (call fnCall) isAboutArgument(result krm.Result) bool {
	return result.Pointer != "" && slices.ContainsFunc(call.settings, func(setting document.Member) bool {
		return strings.HasPrefix(krm.SettingsPointer+document.Keys(setting.Key).Pointer()+"/", result.Pointer+"/")
	})
}
