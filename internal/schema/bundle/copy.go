package bundle

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/schema/jsonschema"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
)

// definition is a schema that a reference leads to.
type definition struct {
	name   string
	place  *place
	exempt []string // the properties that it need not require
	copy   document.Value
}

// A schema is copied once for each set of properties that those around it exempt.
type definitionKey struct {
	place  *place
	exempt string
}

// copier copies schemas, and turns each reference into one to a definition.
type copier struct {
	*files
	exemptions  exemptions
	definitions []*definition
	byKey       map[definitionKey]*definition
	uses        map[string]int // of each name
	dynamicRefs []*place
}

func newCopier(f *files, unneeded string) *copier {
	return &copier{files: f, exemptions: newExemptions(f, unneeded), byKey: map[definitionKey]*definition{}, uses: map[string]int{}}
}

// refer returns the reference to the copy of a schema, which copyAll will make.
func (c *copier) refer(target *place, inherited []string) document.Value {
	exempt := c.exemptions.at(target, inherited)
	key := definitionKey{target, strings.Join(exempt, "\x00")}
	d := c.byKey[key]
	if d == nil {
		d = &definition{name: c.newName(target), place: target, exempt: exempt}
		c.byKey[key] = d
		c.definitions = append(c.definitions, d)
	}
	return document.NewString(Definitions + d.name)
}

var notInNames = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

func (c *copier) newName(target *place) string {
	const longest = 100
	name := target.segment.Key
	if target.parent == nil {
		name, _, _ = strings.Cut(path.Base(target.file.name), ".")
	}
	name = cmp.Or(notInNames.ReplaceAllString(name[:min(len(name), longest)], "_"), "schema")
	c.uses[name]++
	if c.uses[name] > 1 {
		return name + "." + strconv.Itoa(c.uses[name])
	}
	return name
}

func (c *copier) copyAll() error {
	count := 0
	for i := 0; i < len(c.definitions) && c.affords(1); i++ {
		d := c.definitions[i]
		if d.place.dialect.isDeclared() && d.place.dialect.draft() == "" {
			return d.place.invalid("$schema must name draft 4, 6, 7, 2019-09 or 2020-12 of JSON Schema")
		}
		d.copy = c.copy(d.place, d.exempt)
		count += 1 + d.copy.Count()
		c.err = cmp.Or(c.err, CheckCount(c.budget.Limits, count))
	}
	return cmp.Or(c.err, c.checkDynamicRefs())
}

// checkDynamicRefs makes sure that each could lead to one schema only, which is the one that it now names.
func (c *copier) checkDynamicRefs() error {
	for _, ref := range c.dynamicRefs {
		c.search()
		if _, anchor, _ := strings.Cut(ref.Str(), "#"); c.dynamicAnchors[anchor] > 1 {
			return ref.invalid("a dynamic reference whose anchor is declared twice works only in a schema that is one whole file")
		}
	}
	return nil
}

func (c *copier) copy(p *place, inherited []string) document.Value {
	if p.Kind() != document.Object {
		return p.Value
	}
	exempt := c.exemptions.at(p, inherited)
	hidesOthers := p.dialect.ignoresBesideRef() && p.Get("$ref").Kind() == document.String
	schema := p.EditMembers(func(keyword string, value document.Value) document.Value {
		switch {
		case slices.Contains(referring, keyword) && value.Kind() == document.String:
			return c.copyReference(p.key(keyword), exempt)
		case hidesOthers || isLeftOut(keyword, value):
			return document.Value{}
		case keyword == "required":
			return without(value, exempt)
		default:
			return value
		}
	})
	if hidesOthers && shape.MarksSecret(p.Value) {
		return schema.With("writeOnly", document.NewBool(true))
	}
	return jsonschema.EditSubschemas(schema, func(at document.Path, child document.Value) document.Value {
		switch {
		case !c.affords(1):
			return child
		case slices.Contains(sharingRequired, at[0].Key):
			return c.copy(p.at(at), exempt)
		default:
			return c.copy(p.at(at), nil)
		}
	})
}

var referring = []string{"$ref", "$dynamicRef", "$recursiveRef"}

func (c *copier) copyReference(ref *place, exempt []string) document.Value {
	if name, _, _ := strings.Cut(ref.Str(), "#"); c.err != nil || jsonschema.DraftOf(name) != "" {
		return ref.Value
	}
	if ref.segment.Key != "$ref" {
		c.dynamicRefs = append(c.dynamicRefs, ref)
	}
	target, err := c.follow(ref)
	if err != nil {
		c.err = err
		return ref.Value
	}
	return c.refer(target, exempt)
}

// leftOut has the keywords that name or hold what is now a definition, and those that check nothing and may be large.
var leftOut = []string{
	"$schema", "$id", "id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "$vocabulary", "$defs", "definitions", "components",
	"discriminator", "example", "examples", "externalDocs", "xml",
}

func isLeftOut(keyword string, value document.Value) bool {
	if keyword == "description" { // some APIs keep theirs in files, behind a $ref
		return value.Kind() != document.String
	}
	return slices.Contains(leftOut, keyword) || strings.HasPrefix(keyword, "x-") && !strings.HasPrefix(keyword, "x-kubernetes-")
}
