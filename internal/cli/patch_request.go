package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// request reads all that the flags give, but the targets.
func (c *patchCommand) request(s *session, origins workspace.Origins) (request service.PatchRequest, err error) {
	if request.Assignments, err = c.assignments(); err != nil {
		return request, err
	}
	for _, text := range c.Select {
		selector, err := parseSelector(text)
		if err != nil {
			return request, err
		}
		request.Select = append(request.Select, selector)
	}
	request.AllowWrites = document.NewTextList(c.AllowWrite)
	request.DenyWrites = document.NewTextList(c.DenyWrite)
	request.WholeLists = c.WholeLists
	if c.Aliases == "follow" {
		request.Aliases = edit.FollowAliases
	}

	noteFlags(origins, "/set", "--set", c.Set)
	noteFlags(origins, "/select", "--select", c.Select)
	noteFlags(origins, "/allowWrites", "--allow-write", c.AllowWrite)
	noteFlags(origins, "/denyWrites", "--deny-write", c.DenyWrite)
	return request, c.readFiles(s, origins, &request)
}

func (c *patchCommand) readFiles(s *session, origins workspace.Origins, request *service.PatchRequest) error {
	for _, field := range []struct {
		file, pointer string
		read          func(name string) (workspace.Document, error)
		value         *document.Value
	}{
		{c.Spec, "/spec", s.files.One, &request.Spec},
		{c.Source, "/source", s.files.One, &request.Source},
		{c.Environment, "/environment", s.files.One, &request.Environment},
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

// noteFlags lets a fault in an item of a list field cite the flag that gave it. Values stay out, as in any message.
func noteFlags(origins workspace.Origins, pointer, flag string, arguments []string) {
	origins.Use(pointer, workspace.Flag(flag))
	for i, argument := range arguments {
		if assignment, err := parseAssignment(flag, argument); err == nil && flag == "--set" {
			argument = assignment.Path
		}
		origins.Use(pointer+"/"+strconv.Itoa(i), workspace.Flag(flag+" "+argument))
	}
}

func (c *patchCommand) assignments() (assignments engine.Assignments, err error) {
	if c.Within != nil {
		assignments.Within = *c.Within
	}
	assignments.Encoding = c.WithinEncoding
	if assignments.Sets, err = parseAssignments("--set", c.Set); err != nil {
		return assignments, err
	}
	if assignments.Where, err = parseAssignments("--where", c.Where); err != nil {
		return assignments, err
	}
	return assignments, checkConditions(assignments.Where)
}

// checkConditions refuses two conditions on one path, since an object must meet them all.
func checkConditions(conditions []engine.Assignment) error {
	seen := map[string]bool{}
	for _, condition := range conditions {
		if seen[condition.Path] {
			return misusef("--where has %s twice, and an object must have all the values; run once for each", condition.Path)
		}
		seen[condition.Path] = true
	}
	return nil
}

func parseAssignments(flag string, arguments []string) ([]engine.Assignment, error) {
	var assignments []engine.Assignment
	for _, argument := range arguments {
		assignment, err := parseAssignment(flag, argument)
		if err != nil {
			return nil, err
		}
		assignments = append(assignments, assignment)
	}
	return assignments, nil
}

// parseAssignment cuts at the first = outside brackets, since a path may hold a selector such as .[name=app].
func parseAssignment(flag, argument string) (engine.Assignment, error) {
	inBrackets := false
	for i, character := range argument {
		switch {
		case character == '[' || character == ']':
			inBrackets = character == '['
		case character == '=' && !inBrackets && i > 0:
			return engine.Assignment{Path: argument[:i], Text: argument[i+1:]}, nil
		}
	}
	return engine.Assignment{}, misusef("%s takes PATH=VALUE, such as spec.containers.[name=app].image=shop:2", flag)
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
