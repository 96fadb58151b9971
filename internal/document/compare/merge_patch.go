package compare

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// MergePatch returns the RFC 7386 patch that turns the old value into the new. It fails if that has to set a
// field to null.
func (d *Delta) MergePatch() (document.Value, error) { return d.mergePatch(nil) }

func (d *Delta) mergePatch(path document.Path) (document.Value, error) {
	switch {
	case !d.after.Exists():
		return document.NewNull(), nil
	case d.replaced || d.after.Kind() != document.Object:
		return d.after, refuseNull(path, d.after)
	}
	members := make([]document.Member, len(d.parts))
	for i := range d.parts {
		p := &d.parts[i]
		value, err := p.mergePatch(append(path, p.from))
		if err != nil {
			return value, err
		}
		members[i] = document.Field(p.from.Key, value)
	}
	return document.NewObject(members...), nil
}

// refuseNull does not look into lists, which a merge patch takes as they are.
func refuseNull(path document.Path, v document.Value) error {
	if v.Kind() == document.Null && len(path) > 0 {
		return fault.Failed("a merge patch cannot set %.200s to null, since null there means to remove it; ask for a JSON Patch", path)
	}
	for key, value := range v.Members() {
		if err := refuseNull(append(path, document.Key(key)), value); err != nil {
			return err
		}
	}
	return nil
}
