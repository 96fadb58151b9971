package pipeline

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

func (s *State) markSecrets(places *secret.Places) {
	s.Composite.markSecrets(places)
	for i := range s.resources {
		s.resources[i].markSecrets(places)
	}
}

func (r *Resource) markSecrets(places *secret.Places) {
	r.Object = places.Mark(r.Object)
	r.ConnectionDetails = places.MarkValues(r.ConnectionDetails)
}

// markSecrets marks what a function has put where secrets stand.
func (r *Response) markSecrets(places *secret.Places, request *Request) {
	r.Composite.markSecrets(places)
	for i := range r.Changed {
		r.Changed[i].markSecrets(places)
	}
	if !document.Identical(r.Context, request.Context) {
		r.Context = markContext(places, r.Context)
	}
}

func (r *Request) markSecrets(places *secret.Places) {
	r.Observed.markSecrets(places)
	r.Desired.markSecrets(places)
	r.Context = markContext(places, r.Context)
	for name, data := range r.Credentials {
		r.Credentials[name] = places.MarkValues(data)
	}
	for _, answers := range []map[string][]document.Value{r.Resources, r.ExtraResources} {
		for _, objects := range answers {
			markEach(places, objects)
		}
	}
}

func markEach(places *secret.Places, objects []document.Value) {
	for i, object := range objects {
		objects[i] = places.Mark(object)
	}
}

// markContext also marks the environment as a document of its own, which is how patches see it.
func markContext(places *secret.Places, context document.Value) document.Value {
	return places.Mark(context).MarkChildren(func(segment document.Segment, value document.Value) document.Value {
		if segment.Key == EnvironmentKey {
			return places.Mark(value)
		}
		return value
	})
}
