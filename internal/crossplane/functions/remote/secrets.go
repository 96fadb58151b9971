package remote

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

const (
	// Anything shorter turns up in ordinary words, so it is known only as a whole value.
	shortestPart = 4
	// A secret as a list of its bytes, the longest of its spellings, takes up to this many times its length.
	spellingsPerByte = 8
)

// sentSecrets puts marks back on a reply. No mark can cross the wire, so it looks for the secrets of the request
// in the spellings that a function is likely to give them. Once a limit has stopped the search, everything counts as secret.
type sentSecrets struct {
	budget    *limit.Budget
	spellings []string
}

func secretsOf(budget *limit.Budget, request *pipeline.Request) *sentSecrets {
	values := secret.Values{}
	for _, state := range []*pipeline.State{request.Observed, request.Desired} {
		for _, resource := range append([]pipeline.Resource{state.Composite}, state.Mentioned()...) {
			values.Add(resource.Object)
			values.Add(resource.ConnectionDetails)
		}
	}
	values.Add(request.Context)
	for _, data := range request.Credentials {
		values.Add(data)
	}
	for _, answers := range []map[string][]document.Value{request.Resources, request.ExtraResources} {
		for _, objects := range answers {
			values.Add(document.NewArray(objects...))
		}
	}
	sent := &sentSecrets{budget: budget}
	for text := range values {
		if budget.Grow(len(text)*spellingsPerByte, 0) != nil {
			break
		}
		sent.spellings = append(sent.spellings, spellingsOf(text)...)
	}
	return sent
}

func spellingsOf(text string) []string {
	plain := text
	if data, err := base64.StdEncoding.DecodeString(text); err == nil {
		plain = string(data)
	}
	quoted := strconv.Quote(strings.TrimSpace(plain))
	return slices.Compact([]string{
		text, strings.TrimSpace(plain), quoted[1 : len(quoted)-1], fmt.Sprintf("%d", []byte(plain)), base64.StdEncoding.EncodeToString([]byte(text)),
	})
}

func (s *sentSecrets) areIn(text string) bool {
	return text != "" && slices.ContainsFunc(s.spellings, func(spelling string) bool {
		return s.budget.Work(len(text)) != nil || text == spelling || len(spelling) >= shortestPart && strings.Contains(text, spelling)
	})
}

// mark takes a value of the reply, and what stood in its place in the request.
func (s *sentSecrets) mark(v, before document.Value) document.Value {
	switch {
	case document.Equal(v, before):
		return secret.Like(v, before)
	case before.IsSecret() || s.areIn(v.Text()) || slices.ContainsFunc(slices.Collect(v.Keys()), s.areIn):
		return v.AsSecret()
	}
	return v.MarkChildren(func(segment document.Segment, child document.Value) document.Value {
		return s.mark(child, before.Child(segment))
	})
}

func (s *sentSecrets) markResponse(request *pipeline.Request, response *pipeline.Response) error {
	if len(s.spellings) == 0 {
		return s.budget.Err()
	}
	response.Context = s.mark(response.Context, request.Context)
	response.Composite.Object = s.mark(response.Composite.Object, request.Desired.Composite.Object)
	for i := range response.Changed {
		changed := &response.Changed[i]
		changed.Object = s.mark(changed.Object, request.Desired.Get(changed.Name).Object)
		changed.HasSecretName = s.areIn(changed.Name)
	}
	for i, result := range response.Results {
		if s.areIn(result.Message) {
			response.Results[i].Message = document.Hidden
		}
		if s.areIn(result.Reason) {
			response.Results[i].Reason = document.Hidden
		}
	}
	for i, c := range response.Conditions {
		texts := document.NewObject(document.TextField("type", c.Type), document.TextField("reason", c.Reason), document.TextField("message", c.Message))
		response.Conditions[i].Marks = s.mark(texts, document.Value{})
	}
	return s.budget.Err()
}

func (s *sentSecrets) hideIn(f *fault.Fault) {
	if f.Detail != "" && (s.budget.Err() != nil || s.areIn(f.Detail)) {
		f.Detail = document.Hidden
	}
}
