//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/kube/apply/applytest"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

func TestApplyAgreesWithTheAPIServer(t *testing.T) {
	const histories, length = 300, 12
	crd := documenttest.Parse(t, applytest.WidgetCRD)
	compiled, err := schema.Compile(documenttest.Budget(), crd)
	if err != nil {
		t.Fatal(err)
	}
	c := applyComparison{server: startAPIServer(t), schema: compiled, outcomes: map[string]int{}}
	c.server.install(t, crd)
	for seed := range uint64(histories) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			c.play(t, applytest.Widget(crd, fmt.Sprint("widget-", seed)).History(seed, length))
		})
	}
	t.Log(c.outcomes)
	for _, outcome := range []string{"applied", "conflict", "refused", "updated"} {
		if c.outcomes[outcome] == 0 {
			t.Errorf("no step ended as %s", outcome)
		}
	}
}

// applyComparison sends each write to the API server, and makes each apply with Patchbay too.
type applyComparison struct {
	server   *apiServer
	schema   *schema.Schema
	outcomes map[string]int
}

// play gives Patchbay its own last result to apply to, until an update comes, which only the server makes.
func (c applyComparison) play(t *testing.T, history []applytest.Write) {
	t.Helper()
	var live document.Value
	for _, write := range history {
		switch write.Verb {
		case applytest.Apply, applytest.ForceApply:
			live = c.apply(t, live, write).Or(live)
		case applytest.Update:
			live = c.update(t, write, write.Body).Or(live)
		case applytest.Forget:
			live = c.update(t, write, documenttest.Parse(t, "metadata: {managedFields: [{}]}")).Or(live)
		}
	}
}

func widgetURL(write applytest.Write) string {
	return fmt.Sprintf("/apis/%s/namespaces/default/widgets/%s?fieldManager=%s",
		write.Body.Get("apiVersion").Str(), write.Body.Dig("metadata", "name").Str(), write.Manager)
}

// update returns Absent if the server refuses it.
func (c applyComparison) update(t *testing.T, write applytest.Write, patch document.Value) document.Value {
	t.Helper()
	status, reply := c.server.send(t, http.MethodPatch, widgetURL(write), "application/merge-patch+json", patch)
	if status != http.StatusOK {
		return document.Value{}
	}
	c.outcomes["updated"]++
	return reply
}

// apply returns Absent if both refuse it.
func (c applyComparison) apply(t *testing.T, live document.Value, write applytest.Write) document.Value {
	t.Helper()
	force := write.Verb == applytest.ForceApply
	status, want := c.server.send(t, http.MethodPatch, fmt.Sprint(widgetURL(write), "&force=", force), "application/apply-patch+yaml", write.Body)
	got, err := c.applyAndCheck(apply.Request{Live: live, Config: write.Body, Manager: write.Manager, Force: force})
	outcome := applytest.OutcomeOf(err)
	if outcome != outcomeOfReply(t, status, want) {
		t.Fatalf("%s\nonto %s\nPatchbay: %s (%v)\nthe API server: %s", write, live, outcome, err, want)
	}
	if differences := applytest.Differences(got, want); err == nil && differences != "" {
		t.Fatalf("%s\nonto %s\n%s", write, live, differences)
	}
	c.outcomes[strings.Split(outcome, ":")[0]]++
	return got
}

func (c applyComparison) applyAndCheck(request apply.Request) (document.Value, error) {
	budget := documenttest.Budget()
	request.Custom = c.schema.Custom(request.Config)
	result, err := apply.ServerSide(budget, request)
	if err != nil {
		return document.Value{}, err
	}
	report, err := c.schema.Check(budget, result.Object)
	if len(report.Violations) > 0 {
		return document.Value{}, fault.Failed("%v", report.Violations)
	}
	return result.Object, err
}

func outcomeOfReply(t *testing.T, code int, reply document.Value) string {
	t.Helper()
	if code < http.StatusMultipleChoices {
		return applytest.Outcome(false, nil)
	}
	var status metav1.Status
	if err := json.Unmarshal([]byte(reply.String()), &status); err != nil {
		t.Fatal(err)
	}
	return applytest.Outcome(true, applytest.ConflictsIn(status))
}
