package bundle

import (
	"cmp"
	"errors"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/jsonschema"
)

// files follows references through a source and the files that it names.
type files struct {
	budget *limit.Budget
	load   func(name string) (document.Value, error)
	main   *file
	byName map[string]*file
	err    error // the first, which ends the work

	// Most references are pointers, so a file is searched for names only once a name is asked for.
	unsearched     []*file
	named          map[string]*place // by the URL of an $id or an anchor
	dynamicAnchors map[string]int    // how many have each name; $recursiveAnchor has none
}

func newFiles(budget *limit.Budget, source Source) *files {
	f := &files{budget: budget, load: source.Load, byName: map[string]*file{}, named: map[string]*place{}, dynamicAnchors: map[string]int{}}
	f.main = f.add(newFile(source.Name, source.Pointer, source.Document, dialect{}))
	return f
}

func (f *files) add(added *file) *file {
	f.byName[added.name] = added
	f.unsearched = append(f.unsearched, added)
	return added
}

// affords charges for visits to so many places, each of which is kept.
func (f *files) affords(places int) bool {
	if f.err == nil {
		f.err = f.budget.Charge(limit.SchemaNode, places)
	}
	return f.err == nil
}

// follow returns the place that a reference leads to. The reference is the string at a place.
func (f *files) follow(ref *place) (*place, error) {
	if err := f.budget.Charge(limit.JSONSchemaURLByte, len(ref.Str())+len(ref.url.String())); err != nil {
		return nil, err
	}
	written, err := url.Parse(ref.Str())
	if err != nil {
		return nil, ref.invalid("$ref is not a valid URI reference")
	}
	resource, err := f.resourceOf(ref, *written)
	if err != nil {
		return nil, err
	}
	if written.Fragment == "" && isAPI(resource.Value) {
		return ref.recursiveAnchor()
	}
	if target, found := resource.atPointer(written.Fragment); found {
		return target, nil
	}
	// The schemas of an API often point from its root, even below an $id.
	if target, found := resource.file.root.atPointer(written.Fragment); found && isAPI(resource.file.root.Value) {
		return target, nil
	}
	if target := f.find(resource.url.String() + "#" + written.Fragment); target != nil {
		return target, nil
	}
	return nil, cmp.Or(f.err, ref.invalid("$ref points to nothing: %.200q", ref.Str()))
}

// recursiveAnchor is for a reference to the root of an API, which is no schema. Authors write $recursiveRef so, for
// the schema around it that has the anchor.
func (p *place) recursiveAnchor() (*place, error) {
	for around := p; around != nil && p.segment.Key == "$recursiveRef"; around = around.parent {
		if around.Get("$recursiveAnchor").IsTrue() {
			return around, nil
		}
	}
	return nil, p.invalid("the reference leads to a whole OpenAPI document, which is not a schema")
}

func (f *files) resourceOf(ref *place, written url.URL) (*place, error) {
	written.Fragment = ""
	if written.String() == "" {
		return ref.resource, nil
	}
	if known := f.find(ref.url.ResolveReference(&written).String()); known != nil {
		return known, nil
	}
	name := path.Join(path.Dir(ref.file.name), written.Path)
	switch {
	case f.load == nil:
		return nil, ref.invalid("$ref must point into the document itself; nothing is loaded from %.200q", written.String())
	case written.IsAbs() || written.Host != "":
		return nil, ref.invalid("nothing is loaded from a URL; save %.200q beside the schema, and name that file", written.String())
	case path.IsAbs(written.Path) || !fs.ValidPath(name):
		return nil, ref.invalid("$ref may name only a file at or below the schema's folder, which %.200q is not", written.Path)
	case f.byName[name] != nil:
		return f.byName[name].root, nil
	}
	content, err := f.load(name)
	if unreadable, is := errors.AsType[*fs.PathError](err); is {
		return nil, ref.invalid("cannot read %.200q: %v", written.Path, unreadable.Err)
	}
	if err != nil {
		return nil, err
	}
	return f.add(newFile(name, "", content, ref.dialect)).root, nil
}

// find returns the schema that has a URL as its $id or anchor, or nil.
func (f *files) find(name string) *place {
	f.search()
	return f.named[name]
}

func (f *files) search() {
	for _, each := range f.unsearched {
		jsonschema.Subschemas(each.root.Value, func(at document.Path, schema document.Value) {
			for _, keyword := range []string{"$id", "id", "$anchor", "$dynamicAnchor", "$recursiveAnchor"} {
				if schema.Get(keyword).Exists() && f.affords(len(at)) {
					f.addNames(each.root.at(at))
					return
				}
			}
		})
	}
	f.unsearched = nil
}

func (f *files) addNames(p *place) {
	resource := p.url.String()
	if p.resource == p {
		f.named[resource] = cmp.Or(f.named[resource], p)
	}
	_, fragment, _ := strings.Cut(p.id(), "#")
	dynamic := p.Get("$dynamicAnchor").Str()
	for _, anchor := range []string{fragment, p.Get("$anchor").Str(), dynamic} {
		if anchor != "" {
			f.named[resource+"#"+anchor] = p
		}
	}
	if dynamic != "" || p.Get("$recursiveAnchor").IsTrue() && p.resource == p {
		f.dynamicAnchors[dynamic]++
	}
}

// resolve follows the references of an API's own objects, such as a request body, to the object itself.
func (f *files) resolve(p *place) (*place, error) {
	const longestChain = 32
	for range longestChain {
		if p.Get("$ref").Kind() != document.String {
			return p, nil
		}
		var err error
		if p, err = f.follow(p.key("$ref")); err != nil {
			return nil, err
		}
	}
	return nil, p.invalid("references form a circle")
}
