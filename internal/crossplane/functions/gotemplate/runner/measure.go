package runner

import (
	"reflect"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

// extent is how much some values hold once everything shared in them is spelt out.
type extent struct {
	bytes int // of strings and keys
	lines int // line breaks in them
	items int
	depth int
}

// A number, or the brackets and separators of a container, print in about this many bytes.
const printedBytesPerItem = 24

// printed is about how long the values are as text.
func (e extent) printed() int { return e.bytes + e.items*printedBytesPerItem }

// measure makes values fit to hand to a library that walks them. It opens every place in them, lifts every
// veil until the call ends, and refuses them if they are too large or too deep, as a dict that holds itself is.
func (r *run) measure(values ...any) (extent, error) {
	var total extent
	for _, value := range values {
		if err := r.measureValue(&total, value, 0); err != nil {
			return extent{}, err
		}
	}
	return total, r.spend(0, total.printed())
}

func (r *run) measureValue(total *extent, value any, depth int) error {
	total.items++
	total.depth = max(total.depth, depth)
	if depth > r.budget.Nesting {
		return limit.Exceeded("max-nesting", "a value holds itself, or nests deeper than the limit of %d levels", r.budget.Nesting)
	}
	if err := r.budget.CheckSize(total.printed()); err != nil {
		return err
	}
	switch value := value.(type) {
	case nil, bool, int, int64, float64:
		return nil
	case string:
		total.addText(value)
		return nil
	case []string:
		total.items += len(value)
		for _, text := range value {
			total.addText(text)
		}
		return nil
	case []any:
		return r.measureList(total, value, depth+1)
	case dict:
		return r.measureDict(total, value, depth+1)
	default:
		return r.measureReflected(total, reflect.ValueOf(value), depth+1)
	}
}

func (e *extent) addText(text string) {
	e.bytes += len(text)
	e.lines += strings.Count(text, "\n")
}

func (r *run) measureList(total *extent, items []any, depth int) error {
	for i, item := range items {
		if veil, ok := item.(veiled); ok {
			r.secrets.reveils = append(r.secrets.reveils, func() { items[i] = veil })
			items[i] = r.secrets.reveal(veil)
		}
		if p, ok := items[i].(*place); ok {
			opened, err := r.open(p)
			if err != nil {
				return err
			}
			items[i] = opened
		}
		if err := r.measureValue(total, items[i], depth); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) measureDict(total *extent, entries dict, depth int) error {
	for key, value := range entries {
		total.addText(key)
		if veil, ok := value.(veiled); ok {
			r.secrets.reveils = append(r.secrets.reveils, func() { entries[key] = veil })
			value = r.secrets.reveal(veil)
			entries[key] = value
		}
		if p, ok := value.(*place); ok {
			opened, err := r.open(p)
			if err != nil {
				return err
			}
			entries[key] = opened
			value = opened
		}
		if err := r.measureValue(total, value, depth); err != nil {
			return err
		}
	}
	return nil
}

// measureReflected measures the other types that functions return. Only dicts and lists can hold a place.
func (r *run) measureReflected(total *extent, value reflect.Value, depth int) error {
	value = reflect.Indirect(value)
	switch value.Kind() {
	case reflect.String:
		total.addText(value.String())
	case reflect.Slice:
		for _, item := range value.Seq2() {
			if err := r.measureValue(total, item.Interface(), depth); err != nil {
				return err
			}
		}
	case reflect.Map:
		for key, item := range value.Seq2() {
			if err := r.measureList(total, []any{key.Interface(), item.Interface()}, depth); err != nil {
				return err
			}
		}
	case reflect.Struct:
		for _, field := range value.Fields() {
			total.items++
			if field.Kind() == reflect.String {
				total.addText(field.String())
			}
		}
	}
	return nil
}
