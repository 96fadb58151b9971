//go:build e2e

package e2e

import (
	"strings"
)

func (p playground) editorText(field string) string {
	p.t.Helper()
	return evaluate[string](p.tab, `(selector) => document.querySelector(selector).value`, bench+"textarea[name="+field+"]")
}

func (p playground) expectText(field, want string) {
	p.t.Helper()
	if got := p.editorText(field); got != want {
		p.t.Errorf("%s holds %q, want %q", field, got, want)
	}
}

// visit loads the page anew, by way of another, since a change of fragment alone loads nothing.
func (p playground) visit(url string) {
	p.t.Helper()
	p.navigate("about:blank")
	p.navigate(url)
	p.settle()
}

func (p playground) origin() string {
	p.t.Helper()
	return evaluate[string](p.tab, `() => location.origin`)
}

func (p playground) stored() string {
	p.t.Helper()
	return evaluate[string](p.tab, `() => Object.entries({...localStorage, ...sessionStorage}).join() + document.cookie`)
}

func (p playground) clearDrafts() {
	p.t.Helper()
	p.click("#clear")
	p.choose("#clear-confirm")
}

func keepsDrafts(p playground) {
	p.fill(map[string]string{"source": "password: hunter2", "spec": "- fromFieldPath: password", "target": "# only a comment"})
	p.choose(bench + "input[name=strict]")
	p.choose(".tab[data-name=Composition]")
	p.fill(map[string]string{"composite": smallXR})

	p.visit(p.origin())
	p.expectText("composite", smallXR)
	p.choose(".tab[data-name=Patch]")
	p.expectText("target", "# only a comment")
	p.expect(".diff .added", "password: hunter2")
	p.await(bench + "input[name=strict]:checked")

	p.clearDrafts()
	p.expectText("source", "")
	p.expect(".problem")
	p.expect(".result .empty", "The result appears here as you type.")
	if kept := p.stored(); kept != "" {
		p.t.Errorf("the browser still holds %s", kept)
	}

	evaluate[bool](p.tab, `() => Boolean(localStorage['patchbay.v1.draft.Patch'] = '{"work": {"texts": 1}}')`)
	p.visit(p.origin())
	p.expect("#examples option:checked:disabled")
	p.await(".step")
}

func keepsAnotherWindowsDraft(p playground) {
	evaluate[any](p.tab, `() => localStorage.setItem('patchbay.v1.draft.Patch',
		JSON.stringify({work: {example: '', edited: true, options: [], texts: {source: 'typed: elsewhere'}}, setAside: []}))`)
	p.openExample("selector")
	p.visit(p.origin())
	p.choose(bench + ".restore")
	p.expectText("source", "typed: elsewhere")
}

func undoesAnExample(p playground) {
	p.click(bench + "textarea[name=source]")
	p.press("mine")
	typed := p.editorText("source")
	p.openExample("selector")
	p.openExample("when")

	example := p.editorText("source")
	p.click(bench + "textarea[name=source]")
	p.must(p.driver.shortcut("z", "undo"))
	p.expectText("source", example)

	p.visit(p.origin())
	p.paste("source", "later: edit")
	p.choose(bench + ".restore")
	p.expectText("source", typed)
	p.choose(bench + ".restore")
	p.expectText("source", "later: edit")
}

func sharesALink(p playground) {
	const composite = smallXR + "# é 🙂\n"
	p.choose(".tab[data-name=Composition]")
	p.fill(map[string]string{"composite": composite, "composition": compositionOf(bucketNamed("shared"))})
	p.choose("input[name=settle]")
	link := p.copyWith("#share")
	p.clearDrafts()
	p.paste("composite", "mine: 1")
	p.choose(".tab[data-name=Patch]")

	p.visit(link)
	p.expectText("composite", composite)
	p.expect(".resource b", "shared")
	p.await("input[name=settle]:checked")
	p.choose(bench + ".restore")
	p.expectText("composite", "mine: 1")

	for broken, want := range map[string]string{
		link[:len(link)-20]:                    "This link cannot be read: it is cut short, damaged or too large.",
		strings.Replace(link, "#v1", "#v2", 1): "This link was made by another version of Patchbay.",
	} {
		p.visit(broken)
		p.expect("#news-text", want)
		p.expectText("composite", "mine: 1")
	}

	// Links that people have saved must go on opening.
	p.visit(p.origin() + "/#v1=eJyrVsrNT0lVslIKSCxJzlDSUcovKMnMzytWsoqO1VEqSa0oATKrlYrzS4uSQcoSrRQMgaqKC1KTgTxdhbSi_Fy3zNScFKD-DCuFRKXaWgBghRqd")
	p.expect(".diff .added", "a: 1")
}

func dropsWhatIsLeftOfAnExample(p playground) {
	p.choose(".tab[data-name=Composition]")
	p.paste("composite", smallXR)
	p.settle()
	if caption := p.texts(".description")[0]; !strings.HasPrefix(caption, "Your edits") || !strings.Contains(caption, "definition") {
		p.t.Errorf("the caption is %q", caption)
	}
	p.choose(bench + ".leftovers")
	p.expectText("definition", "")
	p.expectText("composite", smallXR)
	p.expect(".description", "Your edits are kept in this browser.")
}
