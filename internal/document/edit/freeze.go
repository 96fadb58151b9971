package edit

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// frozenText is the source of frozen values, whose offsets are positions in it.
type frozenText struct {
	values []written
}

func (*frozenText) Format() document.Format { return document.YAML }

// Fingerprint tells a spec from any that is written differently, for a cache.
func Fingerprint(spec document.Value) string {
	if !isYAMLContainer(spec) {
		return spec.SourceJSON()
	}
	return spec.SourceJSON() + yaml.SourceOf(spec).Excerpt(spec)
}

// FrozenBytes is about how much memory Freeze's copy of a spec takes, beside the comments that it charges for.
func FrozenBytes(spec document.Value) int {
	const bytesPerDescription = 256
	if !isYAMLContainer(spec) {
		return spec.FrozenBytes()
	}
	return spec.FrozenBytes() + spec.Count()*bytesPerDescription
}

func isYAMLContainer(v document.Value) bool {
	source := yaml.SourceOf(v)
	return v.IsContainer() && source != nil && source.Format() == document.YAML
}

// Freeze is Value.Freeze for a spec, whose values may come to stand in a file. They keep their text, and nothing
// that stood around the spec.
func Freeze(budget *limit.Budget, spec document.Value) (document.Value, error) {
	if !isYAMLContainer(spec) {
		return spec.Freeze(), nil
	}
	f := freezer{writer: writer{budget: budget}, text: &frozenText{values: make([]written, 0, spec.Count()+1)}}
	f.origin = &document.Origin{Source: f.text}
	frozen := f.freeze(yaml.SourceOf(spec).Apart(spec))
	return frozen, f.err
}

type freezer struct {
	writer
	text   *frozenText
	origin *document.Origin
	arena  document.Arena
}

func (f *freezer) freeze(v document.Value) document.Value {
	if f.err != nil {
		return document.NewNull()
	}
	var frozen document.Value
	switch v.Kind() {
	case document.Array:
		var items []document.Value
		for _, item := range v.Items() {
			items = append(items, f.freeze(item))
		}
		frozen = f.arena.Array(items)
	case document.Object:
		var members []document.Member
		for key, value := range v.Members() {
			members = append(members, document.Field(strings.Clone(key), f.freeze(value)))
		}
		frozen = f.arena.Object(members)
	default:
		frozen = v.Freeze()
	}

	origin := f.origin
	if v.Tag() != "" || v.Spelling() != v.Text() {
		origin = &document.Origin{Source: f.text, Tag: strings.Clone(v.Tag()), Spelling: strings.Clone(v.Origin().Spelling)}
	}
	t := f.keep(*f.written(v))
	t.value = f.arena.Place(frozen, origin, len(f.text.values), 0)
	f.text.values = append(f.text.values, t)
	return t.value
}

// keep gives a description strings of its own.
func (f *freezer) keep(t written) written {
	size := 0
	for _, text := range []*string{&t.tag, &t.token, &t.closing, &t.below, &t.name, &t.key, &t.gap, &t.loose, &t.above, &t.comment} {
		*text = strings.Clone(*text)
		size += len(*text)
	}
	t.prefix, t.suffix = "", ""
	f.stop(f.budget.Keep(size))
	return t
}
