//go:build e2e

package e2e

import (
	"slices"
	"strings"
)

// open gives a file to a pane, and waits until the page has taken it.
func (p playground) open(pane, content string) {
	p.t.Helper()
	before := p.stored()
	p.upload(bench+pane+" input[type=file]", tempFile(p.t, content))
	for range 2000 {
		if p.stored() != before {
			break
		}
		p.settle()
	}
	p.settle()
}

func keepsTheTargetsBytes(p playground) {
	p.fill(map[string]string{"spec": "- {type: Set, toFieldPath: size, value: 2}"})
	before := len(p.chromium().requested())
	p.paste("target", "tag: 1.10\non: push\nsize:   1\n---\nsize: 3\n")
	p.settle()
	runs := slices.DeleteFunc(p.chromium().requested()[before:], func(url string) bool { return !strings.Contains(url, "/v1/patch") })
	if len(runs) != 1 {
		p.t.Errorf("one edit sent %q", runs)
	}
	if got := p.copyWith(bench + ".takeaway .copy"); got != "tag: 1.10\non: push\nsize:   2\n---\nsize: 2\n" {
		p.t.Errorf("Copy gave %q", got)
	}
	p.choose("li:last-child .step")
	p.expect(bench+"[data-label=replaced]", "size: 3")

	p.open(".pane-3", "\ufeff{\r\n\t\"size\": 1,\r\n\t\"ratio\": 1.10\r\n}")
	if got := p.download(bench+".download", "target.json"); got != "\ufeff{\r\n\t\"size\": 2,\r\n\t\"ratio\": 1.10\r\n}" {
		p.t.Errorf("Download gave %q", got)
	}
	p.paste("target", "# edited\nsize: 1\n")
	p.visit(p.origin())
	if got := p.download(bench+".download", "target.yaml"); got != "\ufeff# edited\r\nsize: 2\r\n" {
		p.t.Errorf("after an edit and a reload, Download gave %q", got)
	}
}

func listsWhatDiffersFromTheExpected(p playground) {
	const expected = "env:\n- name: A\n  value: 12345678901234567891\n- name: B\nzone: a\n"
	p.fill(map[string]string{"target": "env: [{name: A, value: 1}]\nold: 1\nzone: a\n", "expected": expected, "spec": "[]"})
	p.expect(".problem .message",
		"env.[name=A].value is 1, and should be 12345678901234567891.",
		`env.[name=B] is missing, and should be {"name":"B"}.`,
		"old is 1, and should not be there.")
	p.expect(bench+".trace .tally .badge", "! not as expected")
	p.click(".problem")
	p.expectCaret("expected: value: 12345678901234567891")

	p.click(bench + ".derive")
	p.await(".step")
	p.settle()
	p.expect(bench+".trace .tally .badge", "✓ 1 applied", "✓ as expected")

	p.paste("expected", "a: b: c")
	p.settle()
	p.expect(".problem .where", "expected, line 1")
}

func putsAFileWhereItBelongs(p playground) {
	p.fill(map[string]string{"target": "a: 1\n"})
	p.open(".pane-1", "[\r\n  {\"op\": \"replace\", \"path\": \"/a\", \"value\": 2}\r\n]\r\n")
	p.expect("#news-text", "The JSON Patch went to spec, as a step.")
	p.expect(".diff .added", "a: 2")

	p.open(".pane-3", exampleFile(p, "../three-way-merge.yaml"))
	p.expect(".diff .added", "replicas: 3 # pods", "value: debug")

	p.open(".pane-1", "# POST /v1/render?settle=true\n"+exampleFile(p, "../render-when.yaml")+"seed: abc\n")
	p.await(bench + "input[name=settle]:checked")
	p.await(".resource")
	if news := p.texts("#news-text")[0]; !strings.HasSuffix(news, "The page has no editor for seed.") {
		p.t.Errorf("the page says %q", news)
	}
}

func (p playground) pasteStream(documents ...string) {
	p.t.Helper()
	p.paste("composition", "")
	p.pasteByKeys("composition", strings.Join(documents, "\n---\n"))
	p.settle()
}

func sortsEachStreamAlone(p playground) {
	composition := compositionOf(bucketNamed("bucket"))
	p.compose(nil)
	p.pasteStream(smallXRD, composition, smallXR, "apiVersion: v1\nkind: List\nitems:\n- "+strings.ReplaceAll(oldBucket, "\n", "\n  "))
	p.await("#news:not([hidden])")
	p.settle()
	p.expect(".resource .badge", "✓ update")

	p.pasteStream(composition, smallXR)
	p.await("#news:not([hidden])")
	p.settle()
	p.expectText("definition", "")
	p.expect(".resource .badge", "✓ create")

	p.pasteStream(composition, strings.Replace(smallXR, "XStore", "XStroe", 1))
	p.await(".problem.tone-bad")
	if said := p.texts(".problem .message")[0]; !strings.Contains(said, "XStore") {
		p.t.Errorf("of a misspelt kind the page says %q", said)
	}

	p.pasteStream(composition, smallXR+"a: b: c")
	p.expect(".problem .badge", "✕ malformed_body")
	p.paste("composition", composition+"\n---\n"+smallXR+"# mended\n")
	p.await("#news:not([hidden])")
	p.expectText("composite", smallXR+"# mended\n")
	p.paste("environment", "a: 1")
	p.expect("#news")
}

func leadsFromTheXRsStatus(p playground) {
	p.compose(map[string]string{"composite": smallXR, "observed": oldBucket, "composition": compositionOf(bucketNamed("bucket"))})
	p.choose(".node.composite")
	p.chooseField("arn:")
	p.expectCaret("composition: {type: ToCompositeFieldPath, fromFieldPath: status.arn}]}")
	p.expect(resultTab, "composite")
	p.expect(bench+".diff [data-label=wrote]", "arn: arn:b")
}

func leadsIntoAQuotedTemplate(p playground) {
	composition := strings.Split(compositionOf(), "  resources:")[0] + `  mode: Pipeline
  pipeline:
  - step: a
    functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: "apiVersion: s3/v1\nkind: Bucket\nmetadata:\n  annotations:\n    {{ setResourceNameAnnotation \"a\" }}\n\
          spec:\n  region: north\n\
          \  size: 1\n"
`
	p.compose(map[string]string{"composite": smallXR, "composition": composition})
	p.chooseField("region:")
	p.expectCaret(`composition: spec:\n  region: north\n\`)
}

func simulatesAndSaysWhatIsLeftOut(p playground) {
	p.compose(map[string]string{"composite": smallXR, "composition": compositionOf(bucketNamed("bucket"), policyNamed("policy"))})
	p.download(bench+".takeaway:last-child .download", "resources.yaml")
	p.expect("#news-text", "Left out, since they are not rendered: policy (blocked).")
	p.choose("input[name=simulate]")
	p.expect(".diagram .tally .badge", "✓ 2 rendered")
	p.expect("#news")
}

func masksSecretsUntilAsked(p playground) {
	p.fill(map[string]string{"source": "{kind: Secret, stringData: {pw: made-up}}", "spec": "- {fromFieldPath: stringData.pw, toFieldPath: pw}"})
	p.expect(".stage .value", `"(secret)"`, `"(secret)"`)
	p.choose(bench + "input[name=secrets]")
	p.expect(".stage .value", `"made-up"`, `"made-up"`)
}

func triesAHeldSpec(p playground) {
	p.await("#examples optgroup option")
	p.openExample("/v1/specs/scale-web")
	p.await(bench + "textarea[name=spec]:disabled")
	p.await(".step")
	p.expect(".problem")
	changed := p.texts(".diff .added")
	if len(changed) == 0 {
		p.t.Error("the Spec's example changed nothing")
	}
	link := p.copyWith("#share")
	p.clearDrafts()
	p.visit(link)
	p.expect(".diff .added", changed...)
}
