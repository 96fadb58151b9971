//go:build e2e

package e2e

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
)

// The files in testdata/playground-v1 were written by a released page. They must never be written again.

type storedWork struct {
	Options []string
	Texts   map[string]string
}

type storedDraft struct {
	Work     storedWork
	SetAside []storedWork
}

func (p playground) storedFile(name string) string {
	p.t.Helper()
	content, err := os.ReadFile("testdata/playground-v1/" + name)
	p.must(err)
	return string(content)
}

func (p playground) storedDraft(mode string) (draft storedDraft) {
	p.t.Helper()
	var storage map[string]string
	p.must(json.Unmarshal([]byte(p.storedFile("storage.json")), &storage))
	p.must(json.Unmarshal([]byte(storage["patchbay.v1.draft."+mode]), &draft))
	return draft
}

// expectWork checks that every text and option is back, and that the work still runs.
func (p playground) expectWork(want storedWork) {
	p.t.Helper()
	for field, text := range want.Texts {
		p.expectText(field, text)
	}
	options := evaluate[[]string](p.tab, `(selector) => [...document.querySelectorAll(selector)].map(({name}) => name)`, bench+".caption-bar :checked")
	if !slices.Equal(options, want.Options) {
		p.t.Errorf("the options are %q, want %q", options, want.Options)
	}
	p.await(bench + ".diff")
	p.expect(bench + ".trace.refused")
}

func opensAReleasesDrafts(p playground) {
	evaluate[any](p.tab, `(stored) => void Object.assign(localStorage, JSON.parse(stored))`, p.storedFile("storage.json"))
	p.visit(p.origin())
	p.expectWork(p.storedDraft("Composition").Work)
	p.choose(".tab[data-name=Patch]")
	p.expectWork(p.storedDraft("Patch").Work)
	p.choose(bench + ".restore")
	p.expectWork(p.storedDraft("Patch").SetAside[0])
}

func opensAReleasesLinks(p playground) {
	fragments := strings.Fields(p.storedFile("links.txt"))
	for i, mode := range []string{"Patch", "Composition"} {
		p.visit(p.origin() + "/" + fragments[i])
		p.expectWork(p.storedDraft(mode).Work)
	}
}
