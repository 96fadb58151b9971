package secret

import "github.com/patchbay-dev/patchbay/internal/document"

// Values is a set of secret scalars, by their text. It carries the mark back to where a value was before it became
// a secret.
type Values map[string]bool

// Add takes the secrets in v.
func (s Values) Add(v document.Value) {
	if !v.HoldsSecret() {
		return
	}
	if v.IsSet() && !v.IsContainer() {
		s[v.Text()] = true
	}
	for _, item := range v.Items() {
		s.Add(item)
	}
	for _, member := range v.Members() {
		s.Add(member)
	}
}

// Mark marks each scalar of v that is in the set.
func (s Values) Mark(v document.Value) document.Value {
	switch {
	case len(s) == 0 || v.IsSecret():
		return v
	case v.IsContainer():
		return v.MarkChildren(func(_ document.Segment, child document.Value) document.Value { return s.Mark(child) })
	case s[v.Text()]:
		return v.AsSecret()
	default:
		return v
	}
}
