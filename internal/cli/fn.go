package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/krm"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/service"
)

type fnCommand struct {
	Settings []string `arg:"" optional:"" name:"key=value" sep:"none" help:"Settings of a search-replace: by-path, by-value, by-value-regex, by-file-path, put-value, put-comment, match."`
}

func (*fnCommand) Help() string {
	return `Reads a ResourceList on standard input and writes it to standard output. Its functionConfig is a ConfigMap of the settings below, or a Patch of fn.patchbay.dev/v1.

Examples:

  patchbay fn < resource-list.yaml
  patchbay fn by-path=metadata.namespace put-value=dev < resource-list.yaml
  patchbay fn 'by-value-regex=nginx:(.*)' 'put-value=mirror.example/nginx:${1}' < resource-list.yaml`
}

func (c *fnCommand) Run(s *session) error {
	settings, err := c.settings()
	if err != nil {
		return err
	}
	f, err := s.files.Open("-")
	if err != nil {
		return err
	}
	list := project.Document{File: f}
	outcome, err := s.service.KRM(context.Background(), service.KRMRequest{Text: f.Text, Settings: settings}, service.Options{Strict: s.strict})
	if err != nil {
		for _, d := range fault.From(err).Diagnostics() {
			s.stderr.tell(project.Located{Diagnostic: d, Place: placeOf(list, d.Fault)})
		}
		return errReported
	}
	// kustomize never shows results, so whatever is wrong is said here too.
	for _, result := range outcome.Results {
		if result.Severity != fault.SeverityInfo {
			s.stderr.tell(diagnoseResult(list, settings, result))
		}
	}
	if outcome.Format == document.JSON {
		outcome.Text = escapeControls(outcome.Text)
	}
	if s.stdout.document(outcome.Text); outcome.Failure != "" {
		return errReported
	}
	return nil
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

func placeOf(in project.Document, f fault.Fault) project.Place {
	if f.Line > 0 || f.Pointer == "" {
		return project.Place{File: in.File.Name, Line: max(f.Line, 1)}
	}
	return in.Locate(f.Pointer)
}

// diagnoseResult names the item and the pointer too, since under an orchestrator nobody sees the lines of the list.
func diagnoseResult(list project.Document, arguments []document.Member, result krm.Result) project.Located {
	d := project.Located{Diagnostic: result.Diagnostic}
	if !slices.ContainsFunc(arguments, func(a document.Member) bool {
		return strings.HasPrefix(krm.SettingsPointer+document.Keys(a.Key).Pointer()+"/", result.Pointer+"/")
	}) {
		d.Place = list.Locate(result.Pointer)
		if strings.HasPrefix(result.Pointer, krm.ConfigPointer) {
			d.Message += " (at " + result.Pointer + ")"
		}
	}
	if resource := result.Resource(); resource != "" {
		d.Message = resource + ": " + d.Message
	}
	return d
}
