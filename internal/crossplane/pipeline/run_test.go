package pipeline_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// fake is a function that edits the response which changes nothing.
type fake func(*pipeline.Request, *pipeline.Response) error

func (f fake) Run(_ *pipeline.Call, request *pipeline.Request) (*pipeline.Response, error) {
	response := pipeline.NewResponse(request)
	return response, f(request, response)
}

const held = `
- {apiVersion: x/v1, kind: Zone, metadata: {name: b, namespace: one, labels: {tier: gold}}}
- {apiVersion: x/v1, kind: Zone, metadata: {name: a, namespace: two, labels: {tier: gold}}}
- {apiVersion: x/v1, kind: Zone, metadata: {name: c, labels: {tier: tin}}}
- {apiVersion: x/v2, kind: Zone, metadata: {name: d}}
- {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: ops}, stringData: {password: 'hun"ter2'}}
`

var zone = pipeline.Type{APIVersion: "x/v1", Kind: "Zone"}

func newBudget(t *testing.T) *limit.Budget {
	return limit.NewBudget(t.Context(), new(limit.Defaults()))
}

// run calls each function in a step of its own. The first step also gets the fields in extra.
func run(t *testing.T, extra string, functions ...fake) (*pipeline.Output, *trace.Trace, error) {
	t.Helper()
	registry := pipeline.Registry{Outside: map[string]pipeline.Compiler{}}
	var specs []string
	for i, function := range functions {
		name := "f" + strconv.Itoa(i)
		registry.Outside[name] = func(pipeline.Source) (pipeline.Function, error) { return function, nil }
		specs = append(specs, "{step: "+name+", functionRef: {name: "+name+"}, "+extra+"}")
		extra = ""
	}
	budget := newBudget(t)
	steps, err := registry.Compile(budget, documenttest.Parse(t, "["+strings.Join(specs, ",")+"]"), "/steps", document.Value{}, &pipeline.Totals{})
	if err != nil {
		t.Fatal(err)
	}
	observed := &pipeline.State{}
	observed.Set(pipeline.Resource{Name: "db", Object: document.NewObject(), ConnectionDetails: document.NewObject().With("token", pipeline.Base64("s3cr3t-token"))})
	record := trace.New(trace.Options{Level: trace.Full}, budget.Limits, 0)
	output, err := pipeline.Run(pipeline.Call{Budget: budget, Trace: record, Secrets: secret.OfKubernetes}, steps, pipeline.Input{
		Observed:    observed,
		Context:     document.NewObject(),
		Cluster:     pipeline.NewCluster(documenttest.Parse(t, held).Items()),
		Credentials: pipeline.NewCluster(),
		Schema:      func(t pipeline.Type) document.Value { return document.NewString("schema of " + t.Kind) },
	})
	return output, record, err
}

func namesOf(objects []document.Value) string {
	var names []string
	for _, obj := range objects {
		names = append(names, object.Name(obj))
	}
	return strings.Join(names, " ")
}

func TestSelectors(t *testing.T) {
	gold := map[string]string{"tier": "gold"}
	for name, c := range map[string]struct {
		selector pipeline.Selector
		want     string
	}{
		"a name, in its namespace":         {pipeline.Selector{Name: "a", Namespace: "two"}, "a"},
		"a name, in no other namespace":    {pipeline.Selector{Name: "a"}, ""},
		"a name, in no other version":      {pipeline.Selector{Name: "d"}, ""},
		"labels, by namespace and name":    {pipeline.Selector{Labels: gold}, "b a"},
		"labels in one namespace":          {pipeline.Selector{Labels: gold, Namespace: "two"}, "a"},
		"no labels, which match all":       {pipeline.Selector{}, "c b a"},
		"an empty label is no missing one": {pipeline.Selector{Labels: map[string]string{"zone": ""}}, ""},
	} {
		c.selector.Type = zone
		found, err := pipeline.NewCluster(documenttest.Parse(t, held).Items()).Select(newBudget(t), c.selector)
		if got := namesOf(found); err != nil || got != c.want {
			t.Errorf("%s: got %q and %v, want %q", name, got, err, c.want)
		}
	}
}

func TestARepeatedCallGetsTheFirstDesiredStateAndTheLastContext(t *testing.T) {
	var seen []string
	output, record, err := run(t, "", func(request *pipeline.Request, response *pipeline.Response) error {
		call := strconv.Itoa(len(seen))
		seen = append(seen, request.Context.String()+strconv.Itoa(request.Desired.Len())+namesOf(request.ExtraResources["z"])+request.Schemas["s"].Str())
		response.Requirements.ExtraResources = map[string]pipeline.Selector{"z": {Type: zone, Name: "c"}}
		response.Requirements.Schemas = map[string]pipeline.Type{"s": zone}
		response.Context = request.Context.With("call", document.NewString(call))
		response.Set(pipeline.Resource{Name: "of-call-" + call, Object: document.NewObject()})
		response.Results = []pipeline.Result{{Severity: pipeline.SeverityNormal, Message: call}}
		response.Diagnostics = []fault.Diagnostic{fault.Warning(fault.NoValue, "", "call %s", call)}
		return nil
	})
	if want := []string{`{}0`, `{"call":"0"}0cschema of Zone`}; err != nil || !slices.Equal(seen, want) {
		t.Fatalf("the calls saw %q and ended in %v, want %q", seen, err, want)
	}
	if output.Desired.Len() != 1 || !output.Desired.Mentions("of-call-1") {
		t.Errorf("the desired resources are %v, want that of the last call", output.Desired.Mentioned())
	}
	if want := []pipeline.Result{{Step: "f0", Severity: pipeline.SeverityNormal, Message: "1"}}; !slices.Equal(output.Results, want) {
		t.Errorf("the results are %v, want %v", output.Results, want)
	}
	if warnings := record.Diagnostics.Warnings(); len(warnings) != 1 || warnings[0].Message != "call 1" || len(record.Entries) != 2 {
		t.Errorf("got the warnings %v and %d entries, want the last call's warning and an entry for each call", warnings, len(record.Entries))
	}
}

func TestHowOftenAFunctionIsCalled(t *testing.T) {
	const declared = `requirements: {requiredResources: [{requirementName: z, apiVersion: x/v1, kind: Zone, name: c}]}`
	for name, c := range map[string]struct {
		step      string
		asks      string // a letter for each call: the name that it requires
		wantCalls int
		wantError bool
	}{
		"what the step declares needs no second call": {declared, "c", 1, false},
		"another resource under a declared key does":  {declared, "xx", 2, false},
		"requirements may settle at the sixth call":   {"", "abcdee", 6, false},
		"and no later": {"", "abcdeff", 6, true},
	} {
		calls := 0
		_, _, err := run(t, c.step, func(_ *pipeline.Request, response *pipeline.Response) error {
			response.Requirements.Resources = map[string]pipeline.Selector{"z": {Type: zone, Name: c.asks[calls : calls+1]}}
			calls++
			return nil
		})
		if calls != c.wantCalls || (err != nil) != c.wantError {
			t.Errorf("%s: %d calls ended in %v, want %d", name, calls, err, c.wantCalls)
		}
	}
}

func TestAFatalResultStopsThePipeline(t *testing.T) {
	output, record, err := run(t, "", func(_ *pipeline.Request, response *pipeline.Response) error {
		response.Requirements.Resources = map[string]pipeline.Selector{"z": {Type: zone}}
		response.Conditions = []pipeline.Condition{{Type: "Checked", Status: "False"}}
		response.Results = []pipeline.Result{{Severity: pipeline.SeverityFatal, Message: "size 9 is too big"}}
		return nil
	}, func(*pipeline.Request, *pipeline.Response) error {
		t.Error("the second step ran")
		return nil
	})
	failure := fault.From(err)
	f := failure.Faults[0]
	if failure.Code != fault.FunctionFailed || f.Pointer != "/steps/0" || f.Detail != "size 9 is too big" || strings.Contains(f.Message, "9") {
		t.Errorf("got %+v, want a failure at the step with the function's words in its detail only", failure)
	}
	if len(output.Conditions) != 1 || len(record.Entries) != 1 || record.Entries[0].Status != trace.Failed {
		t.Errorf("got the conditions %v and the trace %v, want those of one failed call", output.Conditions, record.Entries)
	}
}

const withLogin = `credentials: [{name: login, source: Secret, secretRef: {namespace: ops, name: login}}]`

func TestAStepGetsItsOwnCredentialsAsSecrets(t *testing.T) {
	_, _, err := run(t, withLogin, func(request *pipeline.Request, _ *pipeline.Response) error {
		if !request.Credentials["login"].Get("password").IsSecret() || !request.Observed.Get("db").ConnectionDetails.Get("token").IsSecret() {
			t.Error("a credential or a connection detail has no mark")
		}
		return nil
	}, func(request *pipeline.Request, _ *pipeline.Response) error {
		if len(request.Credentials) > 0 {
			t.Error("a step got the credentials of another")
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAMissingCredentialFailsItsStep(t *testing.T) {
	_, _, err := run(t, strings.Replace(withLogin, "ops", "dev", 1), func(*pipeline.Request, *pipeline.Response) error { return nil })
	if err == nil || !strings.Contains(err.Error(), "dev/login") || fault.From(err).Faults[0].Find(fault.RelationField) != "/steps/0/credentials/0" {
		t.Errorf("got %v, want an error that names the Secret and the credential", err)
	}
}

func TestAStepIsCreditedWithTheFieldsThatItChanged(t *testing.T) {
	set := func(text string) fake {
		return func(_ *pipeline.Request, response *pipeline.Response) error {
			response.Set(pipeline.Resource{Name: "a", Object: documenttest.Parse(t, text)})
			return nil
		}
	}
	output, _, err := run(t, "", set(`{kept: 1, changed: 1}`), set(`{kept: 1, changed: 2, added: 3}`))
	if err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]string{"kept": "/steps/0", "changed": "/steps/1", "added": "/steps/1"} {
		if got := output.Desired.Get("a").OriginOf(document.Keys(key)).Pointer; got != want {
			t.Errorf("%s comes from %s, want %s", key, got, want)
		}
	}
}
