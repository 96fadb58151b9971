//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// download clicks a button, and returns the content of the file that it saves under a name.
func (p playground) download(selector, name string) string {
	p.t.Helper()
	folder := p.t.TempDir()
	p.must(p.driver.saveDownloadsIn(folder))
	p.click(selector)
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if content, _ := os.ReadFile(filepath.Join(folder, name)); len(content) > 0 {
			return string(content)
		}
	}
	p.t.Fatalf("%s was never saved", name)
	return ""
}

func givesTheResult(p playground) {
	p.fill(map[string]string{"source": "id: 12345678901234567891", "target": "id: old\nkeep: 1\n", "spec": "- fromFieldPath: id"})
	if got := p.copyWith(bench + ".takeaway .copy"); got != "id: 12345678901234567891\nkeep: 1\n" {
		p.t.Errorf("Copy gave %q", got)
	}
	p.choose("input[name=json]")
	if got := p.download(bench+".download", "target.json"); got != "{\n  \"id\": 12345678901234567891,\n  \"keep\": 1\n}\n" {
		p.t.Errorf("Download gave %q", got)
	}

	p.choose(".tab[data-name=Composition]")
	p.fill(map[string]string{"composite": smallXR, "composition": compositionOf(bucketNamed("a"), policyNamed("blocked"), bucketNamed("b"))})
	stream := p.copyWith(bench + ".takeaway:last-child .copy")
	want := []string{"kind: XStore", "---", "kind: Bucket", "---", "kind: Bucket"}
	if got := regexp.MustCompile(`(?m)^(kind: .*|---)$`).FindAllString(stream, -1); !slices.Equal(got, want) {
		p.t.Errorf("Copy all gave\n%s", stream)
	}
	if got := p.download(bench+".download", "a.yaml"); !strings.Contains(got, "kind: Bucket") {
		p.t.Errorf("Download gave %q", got)
	}
}

func opensFiles(p playground) {
	const picker = bench + ".pane-1 input[type=file]"
	p.upload(picker, tempFile(p.t, "\xff\xfea\x00"))
	p.await("#news:not([hidden])")
	p.expect("#news-text", "file cannot be read as text in UTF-8.")

	p.upload(picker, tempFile(p.t, "\ufeffa: 1\r\nb: 2\r\n"))
	p.await("#examples option:checked:disabled")
	p.expectText("source", "a: 1\nb: 2\n")

	evaluate[bool](p.tab, `(selector) => {
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File(['- fromFieldPath: b'], 'spec.yaml'));
		return document.querySelector(selector).dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}));
	}`, bench+"textarea[name=spec]")
	p.await(bench + ".restore:not([hidden])")
	p.settle()
	p.expect(".step .route", "b → b")
}

func sortsAPastedStream(p playground) {
	p.choose(".tab[data-name=Composition]")
	pastesAStreamInto(p, "composition")
	p.await("textarea[name=composition]:focus")
	p.openExample("render-when")
	p.expect("#news")
}

func sortsAStreamFromThePatchTab(p playground) {
	source := p.editorText("source")
	pastesAStreamInto(p, "source")
	p.choose(".tab[data-name=Patch]")
	p.expectText("source", source)
	p.expect(bench + ".restore")
}

func leavesAListInItsEditor(p playground) {
	own, further := compositionOf(bucketNamed("bucket")), compositionOf(bucketNamed("other"))
	p.compose(map[string]string{"composite": smallXR, "composition": own})
	p.choose(bench + ".tab[data-name=compositions]")
	p.upload(bench+".pane-2 input[type=file]", tempFile(p.t, further), tempFile(p.t, further))
	p.await(bench + ".restore:not([hidden])")
	p.expectText("composition", own)
	p.expectText("compositions", further+"\n---\n"+further)
}

func pastesAStreamInto(p playground, field string) {
	composition := "# the store\n" + compositionOf(bucketNamed("bucket")) + "\n"
	p.pasteByKeys(field, "---\n"+smallXRD+"\n---\n"+composition+"---\n"+oldBucket+"---\n"+smallXR)
	p.await("#news:not([hidden])")
	p.settle()

	p.expect("#news-text", "The documents went to definition, composition, observed, composite.")
	p.expectText("definition", smallXRD+"\n")
	p.expectText("composition", composition)
	p.expectText("observed", oldBucket)
	p.expectText("composite", smallXR)
	p.expectText("claim", "")
	p.expect(".resource .badge", "✓ update")
}

func keepsComments(p playground) {
	p.fill(map[string]string{"source": "size: 2", "target": "# the shop\nsize: 1 # at least\nname: 'a'\n", "spec": "- fromFieldPath: size"})
	p.expect(".diff .line", "# the shop", "size: 1 # at least", "size: 2 # at least", "name: 'a'")
	p.expect(".diff [data-label=wrote]", "size: 2 # at least")
	if got := p.copyWith(bench + ".takeaway .copy"); got != "# the shop\nsize: 2 # at least\nname: 'a'\n" {
		p.t.Errorf("Copy gave %q", got)
	}
	p.choose("input[name=json]")
	p.expect(".diff .added", `"size": 2,`)
}

func patchesAListAlikeWithComments(p playground) {
	p.fill(map[string]string{"target": "# two\nkind: List\nitems: [{a: 1}]\n", "spec": "- {type: Set, toFieldPath: b, value: 2}"})
	p.expect(".diff .added", "b: 2")
}
