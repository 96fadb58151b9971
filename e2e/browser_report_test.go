//go:build e2e

package e2e

import (
	"os"
	"strings"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

const resultTab = bench + ".result .tab[aria-selected=true]"

func (p playground) compose(texts map[string]string) {
	p.t.Helper()
	p.choose(".tab[data-name=Composition]")
	p.fill(texts)
}

// chooseField clicks the line of the Result that starts with a text.
func (p playground) chooseField(text string) {
	p.t.Helper()
	evaluate[bool](p.tab, `(selector, text) => [...document.querySelectorAll(selector)].find((line) => line.textContent.trim().startsWith(text))
		.dispatchEvent(new Event('click', {bubbles: true}))`, bench+".diff .linked", text)
	p.settle()
}

func exampleFile(p playground, name string) string {
	p.t.Helper()
	content, err := os.ReadFile("../examples/files/" + name)
	if err != nil {
		p.t.Fatal(err)
	}
	return string(content)
}

func opensTheStepOfAWarning(p playground) {
	p.choose(".step")
	p.choose(".problem")
	p.expect(".step[aria-expanded=true] .number", "1")
	p.expectCaret("spec: fromFieldPath: spec.regoin")
}

func leadsToAnInvalidResource(p playground) {
	const crd = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: buckets.s3},
 spec: {group: s3, scope: Cluster, names: {kind: Bucket, plural: buckets}, versions: [{name: v1, served: true, storage: true,
  schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {region: {type: integer}}}}}}}]}}`
	p.compose(map[string]string{"composite": smallXR, "crds": crd, "composition": compositionOf(policyNamed("policy"), bucketNamed("bucket"))})
	p.choose(bench + ".problems > button.problem.tone-bad")
	p.expectCaret("composition: {fromFieldPath: spec.region},")
	p.expect(".trace .subject", "bucket")
	p.expect(".diff [data-label=wrote]", "region: eu-west-1")
	p.click(bench + ".lint summary")
	if found := strings.Join(p.texts(".lint .badge"), ", "); !strings.Contains(found, "unknown_path") {
		p.t.Errorf("lint found %q", found)
	}
}

func namesASupplier(p playground) {
	for _, c := range []struct{ writes, awaits, definition, want string }{
		{"status.ids.arn", "status.ids", "", "waits for status.ids from bucket"},
		{"status.ids", "status.ids.arn", "", "waits for status.ids.arn from bucket"},
		{"status.idsOld", "status.ids", "", "waits for status.ids"},
		{"status.undeclared", "status.undeclared", smallXRD, "waits for status.undeclared"},
	} {
		bucket := strings.Replace(bucketNamed("bucket"), "status.arn", "status.arn, toFieldPath: "+c.writes, 1)
		policy := strings.Replace(policyNamed("policy"), "status.arn", c.awaits, 1)
		p.compose(map[string]string{"composite": smallXR, "definition": c.definition, "composition": compositionOf(bucket, policy)})
		p.expect(".waiting", c.want)
	}
}

func keepsTheChosenResult(p playground) {
	p.compose(map[string]string{"composite": smallXR, "observed": oldBucket, "composition": compositionOf(
		"{name: bucket, base: {apiVersion: s3/v1, kind: Bucket}, patches: [{type: ToCompositeFieldPath, fromFieldPath: status.arn}]}")})
	p.choose(".node.resource")
	p.expect(resultTab, "resource")
	p.choose(bench + ".result .tab[data-name=composite]")
	p.paste("composite", smallXR+"  size: 1\n")
	p.settle()
	p.expect(resultTab, "composite")
}

func saysThatARunNeverSettles(p playground) {
	p.compose(map[string]string{"composite": smallXR + "status: {arn: a}", "observed": oldBucket, "composition": compositionOf(
		`{name: bucket, base: {apiVersion: s3/v1, kind: Bucket}, patches: [
    {fromFieldPath: status.arn, toFieldPath: spec.region, transforms: [{type: string, string: {type: Format, fmt: "%s+"}}]},
    {type: ToCompositeFieldPath, fromFieldPath: spec.region, toFieldPath: status.arn}]}`)})
	p.choose("input[name=settle]")
	p.expect(".trace .tally .badge:last-child", "! not settled")
}

func leadsToOrigins(p playground) {
	p.compose(map[string]string{"composite": smallXR, "composition": compositionOf(bucketNamed("bucket"))})
	p.chooseField("region:")
	p.expectCaret("composition: {fromFieldPath: spec.region},")
	p.chooseField("kind:")
	p.expectCaret("composition: kind: Bucket}, patches: [")

	p.fill(map[string]string{"composite": exampleFile(p, "template/xr.yaml"), "composition": exampleFile(p, "template/composition.yaml")})
	p.choose(".node.resource")
	p.chooseField("version:")
	p.expectCaret("composition:             version: {{ $spec.version }}")
	p.expect(resultTab, "resource")
}

func showsFunctionResults(p playground) {
	p.choose(".tab[data-name=Composition]")
	p.openExample("render-functions")
	p.expect(".waiting", "waits for database")
	p.expect(".diff [data-label=wrote]", "region: eu-north-1")
	p.choose(bench + ".problems > .problem:nth-last-child(1 of .problem)")
	p.expectCaret("composition: step: order")
}

func showsNestedXRs(p playground) {
	inner := strings.NewReplacer("XStore", "XInner", "name: store", "name: inner").Replace(compositionOf(bucketNamed("deep")))
	p.compose(map[string]string{"composite": smallXR, "compositions": inner, "composition": compositionOf(
		"{name: inner, base: {apiVersion: example.org/v1, kind: XInner}, patches: [{fromFieldPath: spec.region}]}")})
	p.choose(bench + `.result .tab[data-name="/deep"]`)
	p.chooseField("kind: Bucket")
	p.expectCaret("compositions: kind: Bucket}, patches: [")

	p.fill(map[string]string{"composite": smallXR, "observed": oldBucket, "composition": compositionOf(
		"{name: bucket, base: {apiVersion: s3/v1, kind: Bucket}, connectionDetails: [{name: arn, type: FromFieldPath, fromFieldPath: status.arn}]}")})
	p.choose(bench + ".result .tab[data-name=connectionDetails]")
	p.expect(".diff .added", "arn: YXJuOmI=")
}

func dimsAndRetries(p playground) {
	evaluate[bool](p.tab, `() => {
		const real = fetch;
		const outage = new Promise((_, fail) => (window.loseServer = () => fail(new TypeError('Failed to fetch'))));
		outage.catch(() => {});
		window.fetch = () => outage;
		window.restoreServer = () => (window.fetch = real);
		return true;
	}`)
	p.paste("spec", "- fromFieldPath: spec.size")
	evaluate[bool](p.tab, `async (selector) => {
		while (getComputedStyle(document.querySelector(selector)).opacity > 0.5) await new Promise((resume) => setTimeout(resume, 10));
		loseServer();
		return true;
	}`, bench+".result")
	p.settle()
	p.expect(".problem .message", "The server does not answer. It may have stopped, or the network may be down.")
	evaluate[bool](p.tab, `() => Boolean(restoreServer())`)
	p.choose(bench + ".retry")
	p.expect(".problem")
	p.expect(".diff .added", "size: large")
}

func showsAnEditOnAPhone(p playground) {
	const isInView = `(selector) => {
		const {top, bottom} = document.querySelector(selector).getBoundingClientRect();
		return top >= 0 && bottom <= innerHeight + 1;
	}`
	dark := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}
	command(p.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: dark})
	p.do(chromedp.EmulateViewport(360, 740), chromedp.Focus(chromedp.CSS(bench+"textarea[name=source]")))
	if !evaluate[bool](p.tab, isInView, bench+".result") {
		p.t.Error("the result is out of view")
	}
	p.paste("source", "a: b: c")
	p.settle()
	if !evaluate[bool](p.tab, isInView, bench+".problem") {
		p.t.Error("the error is out of view")
	}
}
