package runner

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"text/template/parse"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// place is an object or array of the data. It stands in its parent dict or list until something looks at it, so
// what a template does not read is never converted. A place must not reach a library: see measure.
type place struct {
	value   document.Value
	parent  *place
	segment document.Segment
	copyOf  *place // set if a getter made it
	opened  any    // the dict or list, which the template may have changed
}

// copy returns the place as it was before anything looked at it.
func (p *place) copy() *place {
	return &place{value: p.value, parent: p.parent, segment: p.segment, copyOf: p.original()}
}

func (p *place) original() *place { return cmp.Or(p.copyOf, p) }

// open converts one level of a place, once.
func (r *run) open(p *place) (any, error) {
	const bytesPerPlace = 128
	if p.opened != nil {
		return p.opened, nil
	}
	if err := r.spend((p.value.Len()+1)*bytesPerPlace, 0); err != nil {
		return nil, err
	}
	if p.value.Kind() == document.Array {
		// The list grows as a JSON decoder's does, because slice reaches past its end into the spare room.
		items := []any{}
		for i, item := range p.value.Items() {
			items = append(items, p.child(document.Index(i), item))
		}
		p.opened = items
		return p.opened, nil
	}
	entries := make(dict, p.value.Len())
	for key, value := range p.value.Members() {
		entries[key] = p.child(document.Key(key), value)
	}
	r.setContent(p, entries)
	return entries, nil
}

// setContent notes that a dict is the content of a place. The place keeps the dict alive, so its address stays its own.
func (r *run) setContent(p *place, entries dict) {
	p.opened = entries
	r.places[reflect.ValueOf(entries).Pointer()] = p
}

// placeOf returns where in the data a value is from, if it is one of the data's dicts.
func (r *run) placeOf(value any) *place {
	entries, ok := value.(dict)
	if !ok {
		return nil
	}
	return r.places[reflect.ValueOf(entries).Pointer()]
}

func (p *place) child(segment document.Segment, value document.Value) any {
	return veilIf(value.IsSecret(), p.plainChild(segment, value))
}

func (p *place) plainChild(segment document.Segment, value document.Value) any {
	switch value.Kind() {
	case document.String:
		return value.Str()
	case document.Bool:
		return value.IsTrue()
	case document.Integer, document.Float:
		return number(value)
	case document.Array, document.Object:
		return &place{value: value, parent: p, segment: segment}
	default:
		return nil
	}
}

// number gives what is left of a number that has been a protobuf double, and then JSON: an int64 if it is whole
// and fits.
func number(value document.Value) any {
	const exactInDouble = 1 << 53
	if whole := value.Int(); value.Kind() == document.Integer && -exactInDouble <= whole && whole <= exactInDouble {
		return whole
	}
	double := value.Float()
	if whole, err := strconv.ParseInt(strconv.FormatFloat(double, 'f', -1, 64), 10, 64); err == nil {
		return whole
	}
	return double
}

func (p *place) path() document.Path {
	var path document.Path
	for ; p.parent != nil; p = p.parent {
		path = append(path, p.segment)
	}
	slices.Reverse(path)
	return path
}

// element makes a value that comes out of a dict, a list or a function ready for use.
func (r *run) element(value any) (any, error) {
	switch value := value.(type) {
	case *place:
		return r.open(value)
	case veiled:
		plain, err := r.element(value.value)
		return veilIf(true, plain), err
	default:
		return orNull(value), nil
	}
}

// lookUp reads a key of a dict on behalf of a node.
func (r *run) lookUp(node parse.Node, entries dict, key string) (value any, found bool, err error) {
	if err := r.spend(0, len(key)); err != nil {
		return nil, false, err
	}
	value, found = entries[key]
	if r.options.TrackReads {
		r.noteRead(entries, key)
	}
	if !found {
		return nil, false, r.noteMiss(node, entries, key)
	}
	value, err = r.element(value)
	return value, true, err
}
