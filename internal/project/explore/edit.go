package explore

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// edit gives a field a value, or leaves it out if the value is Absent.
type edit struct {
	field *field
	value document.Value
}

func (e edit) String() string {
	const longestShown = 40
	switch {
	case !e.value.Exists():
		return "no " + e.field.path.String()
	case e.value.Redacted().Size() <= longestShown:
		return e.field.path.String() + ": " + e.value.Redacted().String()
	case e.value.IsContainer():
		return fmt.Sprintf("%d entries in %s", e.value.Len(), e.field.path)
	default:
		return fmt.Sprintf("%d characters in %s", len(e.value.Str()), e.field.path)
	}
}

// edits returns every single change that is worth trying.
func (e *Explorer) edits() []edit {
	var edits []edit
	for _, f := range e.fields[1:] {
		if f.optional {
			edits = append(edits, edit{field: f})
		}
		for _, value := range f.variants() {
			edits = append(edits, edit{field: f, value: value})
		}
	}
	return edits
}

// plan is an XR that has not been built yet, since a large XRD has many more plans than may be built.
type plan struct {
	base    document.Value
	about   string
	edits   []edit
	isGroup bool // each of its edits is to be tried, where those of a mix matter only together
}

func (p plan) build() XR {
	const mostNamed = 8
	xr := XR{Value: applyAll(p.base, p.edits), About: p.about, plan: p}
	var changes []string
	for _, one := range p.edits[:min(len(p.edits), mostNamed)] {
		changes = append(changes, one.String())
	}
	if len(p.edits) > mostNamed {
		changes = append(changes, fmt.Sprintf("and %d more", len(p.edits)-mostNamed))
	}
	if len(changes) > 0 {
		xr.About += ", with " + strings.Join(changes, ", ")
	}
	return xr
}

// mixes makes several changes at once, to find the faults that need two fields.
func mixes(random *rand.Rand, base document.Value, edits []edit) []plan {
	const count, mostEdits = 100, 8
	var plans []plan
	for i := 0; i < count && len(edits) > 1; i++ {
		mix := plan{base: base, about: "the fullest"}
		for range 2 + random.IntN(mostEdits-1) {
			mix.edits = append(mix.edits, edits[random.IntN(len(edits))])
		}
		plans = append(plans, mix)
	}
	return plans
}
