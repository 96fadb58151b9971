package remote_test

import (
	"context"
	"fmt"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

func TestSecretsAreFoundAgainInAReply(t *testing.T) {
	const password = `hun"ter2`
	encoded := pipeline.Base64(password)
	spellings := []string{password, encoded.Str(), fmt.Sprintf("%q", password), fmt.Sprintf("%d", []byte(password))}
	compile := connect(t, flagsFor(serve(t, func(ctx context.Context, request *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
		response, err := echo(ctx, request)
		for _, spelling := range append(spellings, "nothing") {
			response.Results = append(response.Results, &fnv1.Result{Reason: &spelling, Message: "it is " + spelling})
		}
		response.Conditions = []*fnv1.Condition{{Type: "Login", Reason: password}}
		return response, err
	})))
	function, err := compile(pipeline.Source{Name: "fn", Input: documenttest.Parse(t, `{url: 'db://a:hun"ter2@h', region: north}`)})
	if err != nil {
		t.Fatal(err)
	}
	response, err := function.Run(&pipeline.Call{Budget: documenttest.Budget()}, &pipeline.Request{
		Observed:    new(pipeline.State),
		Desired:     new(pipeline.State),
		Credentials: map[string]document.Value{"login": document.NewObject().With("password", encoded.AsSecret())},
	})
	if err != nil {
		t.Fatal(err)
	}
	documenttest.AssertEqual(t, response.Changed[0].Object.Redacted(), `{url: (secret), region: north}`)
	documenttest.AssertEqual(t, response.Conditions[0].Marks.Redacted(), `{type: Login, reason: (secret)}`)
	for i, result := range response.Results {
		for _, text := range []string{result.Reason, result.Message} {
			if isHidden := text == document.Hidden; isHidden != (i < len(spellings)) {
				t.Errorf("result %d says %q", i, text)
			}
		}
	}
}
