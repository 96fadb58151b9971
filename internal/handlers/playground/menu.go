package playground

import (
	"math"

	"github.com/patchbay-dev/patchbay/examples"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// menu lists the examples as JSON, each with the text for its editors.
func menu() []byte {
	a := aids{limits: new(limit.Defaults())}
	w := document.NewWriter(nil, math.MaxInt).Open('[')
	for _, e := range examples.All() {
		w.Open('{').Key("name").String(e.Name).Key("title").String(e.Title).Key("description").String(e.Description)
		w.Key("path").String(e.Path).Key("texts").Open('{')
		request, _, _ := a.reader().One(e.Body, document.YAML) // a test runs each
		for _, f := range a.fieldsOf(e.Body, request) {
			w.Key(f.name).String(f.text)
		}
		w.Close('}').Close('}')
	}
	return w.Close(']').Bytes()
}
