package fieldpath

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Selector picks the array items whose Key holds a scalar spelt Text. With no Key it picks such scalars.
type Selector struct {
	Key, Text string
	// Respelt is what YAML makes of Text without quotes, if that is spelt another way: 1.1 for 1.10, and true for yes.
	// Otherwise it is Absent.
	Respelt document.Value
	quoted  bool
}

func newSelector(key, value string) *Selector {
	s := &Selector{Key: strings.Trim(key, quotes), Text: strings.Trim(value, quotes)}
	s.quoted = s.Text != value
	if read := yaml.PlainScalar(s.Text); s.Text != "" && read.Text() != s.Text {
		s.Respelt = read
	}
	return s
}

// FieldOf returns the part of an item that the selector compares.
func (s *Selector) FieldOf(item document.Value) document.Value {
	if s.Key == "" {
		return item
	}
	return item.Get(s.Key)
}

// LooksLikePattern reports whether the selector compares a field with a text that has a * and no quotes.
func (s *Selector) LooksLikePattern() bool {
	return s.Key != "" && !s.quoted && strings.Contains(s.Text, "*")
}

// MayHaveMeant reports whether an item has the value that YAML reads the selector's text as, in another spelling.
func (s *Selector) MayHaveMeant(item document.Value) bool {
	return s.Respelt.Exists() && document.Equal(s.FieldOf(item), s.Respelt)
}

func (s *Selector) matches(budget *limit.Budget, array document.Value) ([]int, error) {
	const workPerItem = 16
	return s.indexes(array), budget.Work(array.Len() * workPerItem)
}

// indexes returns those of the items that the selector picks.
func (s *Selector) indexes(array document.Value) []int {
	var picked []int
	for i, item := range array.Items() {
		if s.picks(item) {
			picked = append(picked, i)
		}
	}
	return picked
}

// picks takes a number only by its spelling, since 1.1 and 1.10 are different versions. Nor is
// !Ref Web the same as Web.
func (s *Selector) picks(item document.Value) bool {
	field := s.FieldOf(item)
	if field.Tag() != "" && !field.IsContainer() {
		return field.Tag()+" "+field.Spelling() == s.Text
	}
	return field.Exists() && !field.IsContainer() && (field.Spelling() == s.Text || !field.IsNumber() && field.Text() == s.Text)
}

// newItem is the item that a write appends when nothing matches. Its key is typed as YAML would type it,
// unless it was quoted or the items beside it hold strings.
func (s *Selector) newItem(array document.Value) document.Value {
	id := yaml.PlainScalar(s.Text)
	if s.quoted || id.Text() != s.Text || !id.IsSet() || array.Item(0).Get(s.Key).Kind() == document.String {
		id = document.NewString(s.Text)
	}
	return document.NewObject(document.Field(s.Key, id))
}
