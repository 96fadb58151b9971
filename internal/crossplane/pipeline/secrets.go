package pipeline

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

const (
	// Anything shorter turns up in ordinary words, and hiding it there would only garble them.
	shortestSecret = 4
	// The mask is shorter than any secret, so hiding never makes a text grow.
	mask = "***"
	// A secret as a list of its bytes, the longest of its spellings, takes up to this many times its length.
	spellingsPerByte   = 8
	spellingsPerCharge = 16
)

// Secrets takes the values of credentials and connection details out of what functions say. The zero value knows none.
type Secrets struct {
	budget    *limit.Budget
	unread    []document.Value // {key: base64}; most renders say nothing, so these are decoded when first needed
	spellings []string         // the longest first, since one may hold another
	refusal   error            // the limit that stopped the work
}

func (s *Secrets) add(data document.Value) {
	if data.Len() > 0 {
		s.unread = append(s.unread, data)
	}
}

func (s *Secrets) addConnectionDetails(observed *State) {
	s.add(observed.Composite.ConnectionDetails)
	for resource := range observed.All() {
		s.add(resource.ConnectionDetails)
	}
}

func (s *Secrets) hideIn(f *fault.Fault) {
	f.Message = s.hide(f.Message)
	f.Detail = s.hide(f.Detail)
}

// hide masks every secret in a text. Once the budget is spent it masks the whole text.
func (s *Secrets) hide(text string) string {
	if len(text) < shortestSecret {
		return text
	}
	s.decodeUnread()
	for batch := range slices.Chunk(s.spellings, spellingsPerCharge) {
		if !s.spend(len(text) * len(batch)) {
			break
		}
		for _, spelling := range batch {
			text = strings.ReplaceAll(text, spelling, mask)
		}
	}
	if s.refusal != nil {
		return mask
	}
	return text
}

func (s *Secrets) spend(work int) bool {
	if s.refusal == nil {
		s.refusal = s.budget.Work(work)
	}
	return s.refusal == nil
}

func (s *Secrets) decodeUnread() {
	if len(s.unread) == 0 {
		return
	}
	for _, data := range s.unread {
		if !s.spend(data.Size() * spellingsPerByte) {
			return
		}
		for _, value := range data.Members() {
			s.spellings = append(s.spellings, spellingsOf(value.Str())...)
		}
	}
	s.unread = nil
	slices.Sort(s.spellings)
	s.spellings = slices.Compact(s.spellings)
	slices.SortStableFunc(s.spellings, func(a, b string) int { return len(b) - len(a) })
}

// spellingsOf returns the ways in which a function is likely to print a secret.
func spellingsOf(encoded string) []string {
	spellings := []string{encoded}
	if data, err := base64.StdEncoding.DecodeString(encoded); err == nil {
		plain := strings.TrimSpace(string(data))
		quoted := strconv.Quote(plain)
		spellings = append(spellings, plain, quoted[1:len(quoted)-1], fmt.Sprintf("%v", data))
	}
	return slices.DeleteFunc(spellings, func(spelling string) bool { return len(spelling) < shortestSecret })
}
