//go:build e2e

package e2e

import (
	"os"
	"regexp"
	"strings"

	"github.com/chromedp/chromedp/kb"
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

func leadsToTheTemplateLineOfAnInvalidField(p playground) {
	composition := regexp.MustCompile(`( +)annotations:`).ReplaceAllString(exampleFile(p, "template/composition.yaml"), "${1}name: Not_A_Name\n$0")
	p.compose(map[string]string{"composite": exampleFile(p, "template/xr.yaml"), "composition": composition})
	p.choose(bench + ".problem.tone-bad")
	p.expectCaret("composition: name: Not_A_Name")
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
	p.compose(nil)
	p.compose(map[string]string{"composite": smallXR, "observed": oldBucket, "composition": compositionOf(
		"{name: bucket, base: {apiVersion: s3/v1, kind: Bucket}, patches: [{type: ToCompositeFieldPath, fromFieldPath: status.arn}]}")})
	p.expect(resultTab, "resource")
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
	p.expect(".diagram .tally .badge:last-child", "! not settled")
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
	p.expectCaret("composition: version: {{ $spec.version }}")
	p.expect(bench+"[data-label=origin]", "version: {{ $spec.version }}")
	p.expect(bench+".diff [data-label=wrote]", "version: 15.1")
	p.expect(resultTab, "resource")
}

func leadsToOriginsByKeyboard(p playground) {
	p.compose(map[string]string{"composite": smallXR, "composition": compositionOf(bucketNamed("bucket"))})
	p.focus(bench + ".diff")
	p.press(kb.Tab)
	p.expect(".line:has(.origin:focus)", "region: eu-west-1")
	p.press(kb.ArrowUp)
	p.expect(".line:has(.origin:focus)", "kind: Bucket")
	p.press(kb.Enter)
	p.expectCaret("composition: kind: Bucket}, patches: [")
}

func showsFunctionResults(p playground) {
	p.choose(".tab[data-name=Composition]")
	p.openExample("render-functions")
	p.expect(".waiting", "waits for database")
	p.expect(".diff [data-label=wrote]", "region: eu-north-1")
	p.choose(bench + ".problems > .problem:nth-last-child(1 of .problem)")
	p.expectCaret("composition: step: order")
}

func showsTheStepOfATemplate(p playground) {
	p.choose(".tab[data-name=Composition]")
	p.openExample("render-template")
	p.expect(bench+".step .route b", "resources")
	p.expect(".arrow.single", "step resources", "step resources", "step resources")
	p.expect(bench+".trace .tally .badge", "✓ 1 applied", "! 2 warnings", "i 1 note")
	p.expect(bench+"[data-label=read]", `version: "15.10"`, "users: [reader, writer]")
	p.choose(bench + ".problem")
	p.expect(".trace .subject", "instance")
}

func leadsToThePatchThatBlocks(p playground) {
	p.compose(map[string]string{"composite": smallXR, "composition": compositionOf(bucketNamed("bucket"), policyNamed("policy"))})
	p.choose(bench + ".problem")
	p.expect(".trace .subject", "policy")
	p.expect(bench+".step[aria-expanded=true] .badge", "‖ blocked")
}

func marksAWriteWithinAString(p playground) {
	p.openExample("within")
	p.expect(".diff [data-label=wrote]", "app.yaml: |")
}

func showsConnectionDetails(p playground) {
	p.choose(".tab[data-name=Composition]")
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

// expectInView checks that the middle of an element is on the screen, with nothing over it.
func (p playground) expectInView(selector string) {
	p.t.Helper()
	if !evaluate[bool](p.tab, `(selector) => {
		const wanted = document.querySelector(selector);
		const {left, top, height} = wanted.getBoundingClientRect();
		return wanted.contains(document.elementFromPoint(left + 20, top + height / 2));
	}`, selector) {
		p.t.Errorf("%s is out of view", selector)
	}
}

func showsAnEditOnAPhone(p playground) {
	p.resize(360, 740)
	p.fill(map[string]string{"source": "z: 1", "target": "list:\n" + strings.Repeat("- item\n", 40), "spec": "- fromFieldPath: z"})
	p.focus(bench + "textarea[name=source]")
	p.paste("source", "z: 2")
	p.settle()
	p.expectInView(bench + ".diff .added")

	p.paste("spec", "- {type: Assert, expression: 'false'}")
	p.settle()
	p.expectInView(bench + ".problem")

	p.paste("source", "a: b: c")
	p.settle()
	p.expectInView(bench + ".problem")
	p.click(bench + ".problem")
	p.expectCaret("source: : c")
}

func takesTapsOnAPhone(p playground) {
	p.resize(360, 740)
	p.compose(map[string]string{"composite": smallXR, "composition": compositionOf(bucketNamed("bucket"))})
	if got := p.copyWith(bench + ".takeaway .copy"); !strings.Contains(got, "kind: Bucket") {
		p.t.Errorf("Copy gave %q", got)
	}
	p.choose(bench + "[data-label=wrote] .origin")
	p.expectCaret("composition: {fromFieldPath: spec.region},")
	p.expectInView(bench + ".diff [data-label=wrote]")
	p.choose(bench + ".result .tab[data-name=composite]")
	p.expect(resultTab, "composite")
}
