//go:build e2e

package e2e

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp/kb"
)

const (
	smallXR  = "apiVersion: example.org/v1\nkind: XStore\nmetadata: {name: logs}\nspec:\n  region: eu-west-1\n"
	smallXRD = `{apiVersion: apiextensions.crossplane.io/v1, kind: CompositeResourceDefinition, metadata: {name: xstores.example.org},
 spec: {group: example.org, names: {kind: XStore, plural: xstores}, claimNames: {kind: Store, plural: stores},
  versions: [{name: v1, served: true, referenceable: true, schema: {openAPIV3Schema: {type: object, properties: {
   spec: {type: object, properties: {region: {type: string}}}, status: {type: object, properties: {arn: {type: string}}}}}}}]}}`
	smallClaim = "apiVersion: example.org/v1\nkind: Store\nmetadata: {name: logs, namespace: shop}\nspec:\n  region: eu-west-1\n"
	oldBucket  = "apiVersion: s3/v1\nkind: Bucket\nmetadata: {name: b, annotations: {crossplane.io/composition-resource-name: bucket}}\n" +
		"spec:\n  region: us-east-1\nstatus:\n  arn: arn:b\n"
)

func compositionOf(resources ...string) string {
	return "apiVersion: apiextensions.crossplane.io/v1\nkind: Composition\nmetadata: {name: store}\nspec:\n" +
		"  compositeTypeRef: {apiVersion: example.org/v1, kind: XStore}\n  resources:\n  - " + strings.Join(resources, "\n  - ")
}

func bucketNamed(name string) string {
	return "{name: " + name + `, base: {apiVersion: s3/v1, kind: Bucket}, patches: [
    {fromFieldPath: spec.region},
    {type: ToCompositeFieldPath, fromFieldPath: status.arn}]}`
}

func policyNamed(name string) string {
	return "{name: " + name + `, base: {apiVersion: iam/v1, kind: Policy}, patches: [
    {fromFieldPath: status.arn, toFieldPath: spec.resource, policy: {fromFieldPath: Required}}]}`
}

func drawsAComposition(p playground) {
	p.choose(".tab[data-name=Composition]")
	p.fill(map[string]string{
		"claim": smallClaim, "definition": smallXRD, "observed": oldBucket,
		"composition": compositionOf(bucketNamed("bucket"), policyNamed("policy")),
	})
	p.expect(".node b", "Store", "XStore", "bucket", "policy")
	p.expect(".resource .badge", "✓ update", "‖ blocked")
	p.expect(".arrow.inbound", "spec.region", "waits for status.arn from bucket; arrives on the next reconcile")
	p.expect(".arrow.outbound", "status.arn")

	p.choose(".node.resource")
	p.expect(".diff .removed", "region: us-east-1")
	p.choose(".single.outbound")
	p.expect(bench+".result .tab[aria-selected=true]", "composite")
	p.expect(bench+"[data-label=read], "+bench+"[data-label=wrote]", "arn: arn:b", "arn: arn:b")

	p.choose("input[name=settle]")
	p.expect(".resource .badge", "✓ update", "✓ create")

	p.fill(map[string]string{"composite": smallXR, "environment": "tier: gold", "composition": compositionOf(
		"{name: bucket, base: {apiVersion: s3/v1, kind: Bucket}, patches: [{type: FromEnvironmentFieldPath, fromFieldPath: tier}]}")})
	p.expect(".single.inbound", "environment tier")
}

// The two inner XRs have one Composition, and a resource of each level is named bucket.
func drawsNestedXRs(p playground) {
	inner := strings.NewReplacer("XStore", "XInner", "name: store", "name: inner").Replace(compositionOf(bucketNamed("bucket"), policyNamed("policy")))
	p.compose(map[string]string{"composite": smallXR, "observed": oldBucket, "compositions": inner, "composition": compositionOf(
		bucketNamed("bucket"),
		"{name: east, base: {apiVersion: example.org/v1, kind: XInner, spec: {region: east-1}}}",
		"{name: west, base: {apiVersion: example.org/v1, kind: XInner, spec: {region: west-1}}}")})
	p.expect(".resource b", "bucket", "east", "bucket", "policy", "west", "bucket", "policy")
	p.expect(".nested .waiting", "waits for status.arn from bucket", "waits for status.arn from bucket")
	p.expect(bench+".step .number", "0", "1")

	p.choose(".nested:last-child > .rows .node")
	p.expect(".trace .subject", "west › bucket")
	p.expect(bench+".step .number", "5", "6")
	p.expect(".diff .removed")
	p.expect(bench+"[data-label=read], "+bench+"[data-label=wrote]", "region: west-1")
	p.chooseField("region:")
	p.expectCaret("compositions: {fromFieldPath: spec.region},")
	p.expect(bench+".step[aria-expanded=true] .number", "5")

	p.resize(360, 740)
	if flaws := evaluate[[]string](p.tab, findUnreadable, ".canvas :is(b, .label, .badge)"); len(flaws) > 0 {
		p.t.Errorf("on a phone: %q", flaws)
	}
}

func drawsManyResources(p playground) {
	resources := make([]string, 33)
	for i := range resources {
		if resources[i] = bucketNamed(fmt.Sprintf("bucketForTheNightlyExportsOfTeam%d", i)); i%8 == 7 {
			resources[i] = policyNamed(fmt.Sprintf("policy-%d", i))
		}
	}
	p.choose(".tab[data-name=Composition]")
	p.fill(map[string]string{"composite": smallXR, "composition": compositionOf(resources...)})
	p.expect(".diagram .tally .badge", "✓ 29 rendered", "‖ 4 blocked")
	if names, waits := p.texts(".resource b"), p.texts(".waiting"); len(names) != 33 || len(waits) != 4 {
		p.t.Errorf("the diagram shows %q, and %q", names, waits)
	}
	p.choose(".node.resource")
	p.press(kb.End)
	p.settle()
	p.expect(".trace .subject", "bucketForTheNightlyExportsOfTeam32")
	p.expect(".single", "spec.region", "status.arn")
	for _, width := range []int64{1440, 360} {
		p.resize(width, 900)
		if flaws := evaluate[[]string](p.tab, findUnreadable, ".canvas :is(b, .label, .badge)"); len(flaws) > 0 {
			p.t.Errorf("at %d pixels: %q", width, flaws)
		}
	}
}

// findUnreadable lists the visible matches of a selector that are tiny, cut off, or on top of another.
const findUnreadable = `(selector) => {
	const texts = [...document.querySelectorAll(selector)].filter((text) => text.checkVisibility());
	const frame = texts[0].closest('.panel').getBoundingClientRect();
	const boxes = texts.map((text) => text.getBoundingClientRect());
	const overlap = (a, b) => a !== b && a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
	return texts.flatMap((text, i) => Object.entries({
		tiny: parseFloat(getComputedStyle(text).fontSize) < 11,
		cut: text.scrollWidth > text.clientWidth + 1 || boxes[i].right > frame.right,
		covered: boxes.some((box) => overlap(box, boxes[i])),
	}).filter(([, flawed]) => flawed).map(([flaw]) => text.textContent + ' is ' + flaw));
}`
