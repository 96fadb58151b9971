package runner

import (
	"sort"

	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// veiled is a value that is secret as a whole. It stands wherever a value may: in a variable, a dict or a list.
// Functions are given what is under the veil, and what they make of it is veiled in turn.
type veiled struct{ value any }

// carriers are the functions that only pass some arguments on, and so take them with their veils.
var carriers = setOf("list tuple dict set include merge mustMerge mergeOverwrite mustMergeOverwrite")

func veilIf(isSecret bool, value any) any {
	if !isSecret {
		return value
	}
	switch value.(type) {
	case nil, null, veiled:
		return value
	default:
		return veiled{value}
	}
}

func unveil(value any) (plain any, isSecret bool) {
	if v, ok := value.(veiled); ok {
		return v.value, true
	}
	return value, false
}

// secrecy is what a run knows of the secrets in the call that it is making.
type secrecy struct {
	seen    bool     // the call has looked at a secret
	reveils []func() // put back the veils that measure has lifted inside dicts and lists
	// spilled says that a secret has gone where no veil can, such as into the key of a dict that others hold.
	// All that is made from then on is secret.
	spilled bool
}

// reveal returns a value for the call at hand to look at.
func (s *secrecy) reveal(value any) any {
	plain, isSecret := unveil(value)
	s.seen = s.seen || isSecret
	return plain
}

// spill is reveal for a value whose parts will be kept outside the call's result.
func (s *secrecy) spill(value any) any {
	plain, isSecret := unveil(value)
	s.spilled = s.spilled || isSecret
	return plain
}

// outerCall is what endCall needs to go back to the call that holds another.
type outerCall struct {
	seen    bool
	reveils int
}

func (s *secrecy) beginCall() outerCall {
	outer := outerCall{seen: s.seen, reveils: len(s.reveils)}
	s.seen = false
	return outer
}

// endCall reports whether the call's result is secret, and takes secrets out of its error.
func (s *secrecy) endCall(outer outerCall, err error) (bool, error) {
	isSecret := s.seen || s.spilled
	s.seen = outer.seen
	for _, reveil := range s.reveils[outer.reveils:] {
		reveil()
	}
	s.reveils = s.reveils[:outer.reveils]
	if isSecret {
		err = secret.HideDetails(err)
	}
	return isSecret, err
}

// HasSecretIn reports whether a secret was printed in the bytes from start to end.
func (o *Output) HasSecretIn(start, end int) bool {
	first := sort.Search(len(o.secrets), func(i int) bool { return o.Pieces[o.secrets[i]].End > start })
	return first < len(o.secrets) && o.Pieces[o.secrets[first]].Start < end
}
