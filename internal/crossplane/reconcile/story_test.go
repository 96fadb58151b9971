package reconcile_test

import (
	"flag"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/casetest"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/service"
)

var update = flag.Bool("update", false, "rewrite the later examples of the story")

func TestStoryOfABucketAndItsPolicy(t *testing.T) {
	strict := wire.Query{Options: service.Options{Strict: true, Diff: true}}
	request := documenttest.ParseFile(t, storyFile("1-create"))[0]

	// A claim creates a bucket while its policy waits.
	reply := render(t, request, strict)
	expect(t, reply, "/resources/name=bucket/action", "create")
	expect(t, reply, "/resources/name=bucket/object/spec", `{forProvider: {region: eu-west-1, tags: {team: media, trial: "yes"}}}`)
	expect(t, reply, "/resources/name=policy", `{name: policy, status: blocked, action: none, ready: false, waitingFor: {document: source, path: status.arn}}`)

	// The bucket reports an ARN, which reaches the claim's status at once and the policy in the next reconcile.
	request = asProvider(t, sendBack(request, reply), 0, `{
		spec: {forProvider: {objectLockEnabled: false}},
		status: {atProvider: {arn: "arn:aws:s3:::photos"}, conditions: [{type: Ready, status: "True"}]}}`)
	checkExample(t, "2-arn", request)
	settled := render(t, request, untilSettled)
	reply = render(t, request, strict)
	expect(t, reply, "/claim/object/status/arn", `"arn:aws:s3:::photos"`)
	expect(t, reply, "/resources/name=policy/status", "blocked")
	reply = render(t, sendBack(request, reply), strict)
	expect(t, reply, "/resources/name=policy/action", "create")
	expect(t, reply, "/resources/name=policy/object/spec", `{forProvider: {resource: "arn:aws:s3:::photos"}}`)
	expect(t, settled, "/resources/name=policy/object", casetest.LookUp(t, reply, "/resources/name=policy/object").String())
	expect(t, settled, "/passes", "3")

	// A second call changes nothing.
	request = sendBack(request, reply)
	reply = render(t, request, strict)
	documenttest.AssertEqual(t, sendBack(request, reply), request.String())
	expect(t, reply, "/resources/name=bucket/action", "none")
	expect(t, reply, "/resources/name=policy/diff", "[]")

	// The policy becomes ready, and so do the XR and the claim.
	request = asProvider(t, request, 1, `{status: {conditions: [{type: Ready, status: "True"}]}}`)
	reply = render(t, request, strict)
	expect(t, reply, "/composite/ready", "true")
	expect(t, reply, "/claim/object/status/conditions/1", `{type: Ready, status: "True", reason: Available}`)

	// A tag deleted from the claim leaves the bucket, while the provider's field stays.
	request = sendBack(request, reply).WithAt(document.Keys("claim", "spec", "tags", "trial"), document.Value{})
	checkExample(t, "3-untag", request)
	reply = render(t, request, strict)
	expect(t, reply, "/composite/object/spec/tags", "{team: media}")
	expect(t, reply, "/resources/name=bucket/diff", "[{op: remove, path: /spec/forProvider/tags/trial}]")
	expect(t, reply, "/resources/name=bucket/object/spec/forProvider/objectLockEnabled", "false")

	// A template removed from the Composition is a deletion.
	policyTemplate := slices.Concat(document.Keys("composition", "spec", "pipeline"),
		document.Path{document.Index(0), document.Key("input"), document.Key("resources"), document.Index(1)})
	request = sendBack(request, reply).WithAt(policyTemplate, document.Value{})
	checkExample(t, "4-delete", request)
	reply = render(t, request, strict)
	expect(t, reply, "/resources/name=policy", "{name: policy, status: deleted, action: delete, ready: false}")
	expect(t, reply, "/composite/object/spec/resourceRefs/0/kind", "Bucket")
	expect(t, reply, "/composite/object/spec/resourceRefs/1", "")
}

// sendBack returns the request for the next reconcile.
func sendBack(request, reply document.Value) document.Value {
	var observed []document.Value
	for _, resource := range reply.Get("resources").Items() {
		if object := resource.Get("object"); object.Exists() {
			observed = append(observed, object)
		}
	}
	return request.With("claim", reply.Dig("claim", "object")).With("composite", reply.Dig("composite", "object")).
		With("observed", document.NewArray(observed...))
}

// asProvider applies fields to an observed resource as another manager.
func asProvider(t *testing.T, request document.Value, index int, fields string) document.Value {
	path := document.Path{document.Key("observed"), document.Index(index)}
	live := request.At(path)
	config := documenttest.Parse(t, fields).With("apiVersion", live.Get("apiVersion")).With("kind", live.Get("kind"))
	applied, err := apply.ServerSide(documenttest.Budget(), apply.Request{Live: live, Config: config, Manager: "provider"})
	if err != nil {
		t.Fatal(err)
	}
	return request.WithAt(path, applied.Object)
}

func storyFile(chapter string) string { return "../../../examples/render-story-" + chapter + ".yaml" }

var leadingComment = regexp.MustCompile(`^(#.*\n)*`)

func checkExample(t *testing.T, chapter string, request document.Value) {
	t.Helper()
	if *update {
		old, _ := os.ReadFile(storyFile(chapter))
		body, _ := yaml.Append(nil, request, 1<<20)
		if err := os.WriteFile(storyFile(chapter), slices.Concat(leadingComment.Find(old), body), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if !document.Equal(documenttest.ParseFile(t, storyFile(chapter))[0], request) {
		t.Errorf("%s is not the request that the story has reached; run this test with -update", storyFile(chapter))
	}
}
