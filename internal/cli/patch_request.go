package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/service/held"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// request reads all that the flags give, but the targets.
func (c *patchCommand) request(s *session, origins workspace.Origins) (request service.PatchRequest, err error) {
	edits, err := parseEdits(c.edits, s.files.Limits, origins)
	if err != nil {
		return request, err
	}
	if request.Assignments, err = c.Narrow.narrow(edits); err != nil {
		return request, err
	}
	if request.Select, err = parseSelectors(c.Select, origins); err != nil {
		return request, err
	}
	request.AllowWrites = document.NewTextList(c.AllowWrite)
	request.DenyWrites = document.NewTextList(c.DenyWrite)
	request.Redact = document.NewTextList(c.Redact)
	request.WholeLists = c.WholeLists
	request.KeepsTags = true
	if c.Aliases == "follow" {
		request.Aliases = edit.FollowAliases
	}

	noteFlags(origins, "/allowWrites", "--allow-write", c.AllowWrite)
	noteFlags(origins, "/redact", "--redact", c.Redact)
	noteFlags(origins, "/denyWrites", "--deny-write", c.DenyWrite)
	if err := c.readFiles(s, origins, &request); err != nil || !held.IsFile(request.Spec) {
		return request, err
	}
	return c.applySpecFile(s, origins, request)
}

func (c *patchCommand) readFiles(s *session, origins workspace.Origins, request *service.PatchRequest) error {
	for _, field := range []struct {
		file, pointer string
		read          func(name string) (workspace.Document, error)
		value         *document.Value
	}{
		{c.Spec, "/spec", s.files.One, &request.Spec},
		{c.Source, "/source", s.files.Source, &request.Source},
		{c.Environment, "/environment", s.files.OneOrEmpty, &request.Environment},
		{c.Schemas.SourceSchema, "/schemas/source", s.files.Schema, &request.Schemas.Source},
		{c.Schemas.TargetSchema, "/schemas/target", s.files.Schema, &request.Schemas.Target},
	} {
		doc, err := field.read(field.file)
		if err != nil {
			return err
		}
		*field.value = origins.Use(field.pointer, doc)
	}
	return nil
}

// noteFlags lets a fault in an item of a list field cite the flag that gave it.
func noteFlags(origins workspace.Origins, pointer, flag string, arguments []string) {
	origins.Use(pointer, workspace.Flag(flag))
	for i, argument := range arguments {
		origins.Use(pointer+"/"+strconv.Itoa(i), workspace.Flag(flag+" "+argument))
	}
}

func parseSelectors(arguments []string, origins workspace.Origins) (selectors []document.Value, err error) {
	noteFlags(origins, "/select", "--select", arguments)
	for _, text := range arguments {
		selector, err := parseSelector(text)
		if err != nil {
			return nil, err
		}
		selectors = append(selectors, selector)
	}
	return selectors, nil
}

var selectorKeys = []string{"apiVersion", "kind", "name", "namespace"}

// parseSelector reads kind=Deployment,labels.app=shop.
func parseSelector(text string) (document.Value, error) {
	selector := document.NewObject()
	for condition := range strings.SplitSeq(text, ",") {
		key, value, hasValue := strings.Cut(condition, "=")
		key = strings.TrimSpace(key)
		path := document.Keys(key)
		if label, isLabel := strings.CutPrefix(key, "labels."); isLabel {
			path = document.Keys("labels", label)
		} else if !slices.Contains(selectorKeys, key) {
			return selector, misusef("--select knows apiVersion, kind, name, namespace and labels.NAME, but not %q%s",
				key, spelling.Hint(key, slices.Values(selectorKeys)))
		}
		if !hasValue {
			return selector, misusef("--select takes KEY=VALUE,..., and %s has no value", key)
		}
		if selector.At(path).Exists() {
			return selector, misusef("--select has %s twice; to select either, give the flag twice", key)
		}
		selector = selector.WithAt(path, document.NewString(value))
	}
	return selector, nil
}
