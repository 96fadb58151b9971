package patchbay_test

import (
	"context"
	"fmt"
	"log"

	"github.com/patchbay-dev/patchbay"
)

// The changes are an audit record, and comparing the result with the original gives an undo.
func ExampleCompare() {
	ctx := context.Background()
	spec, err := patchbay.CompileSpec(ctx, patchbay.SpecConfig{
		Spec: patchbay.Text(`[{type: Set, toFieldPath: "env.[name=LOG].value", value: debug}]`),
	})
	if err != nil {
		log.Fatal(err)
	}
	original := patchbay.Text(`env: [{name: LOG, value: info}]`)
	result, err := spec.Patch(ctx, patchbay.PatchRequest{Target: original, ListChanges: true})
	if err != nil {
		log.Fatal(err)
	}
	change := result.Changes[0]
	fmt.Println(change.Step, change.Op, change.Path, change.Before, change.After)

	back, err := patchbay.Compare(ctx, patchbay.CompareRequest{Before: result.Target, After: original})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(back.Changes[0].After)
	fmt.Println(back.JSONPatch())
	// Output:
	// 0 replace env.[name=LOG].value "info" "debug"
	// "info"
	// [{"op":"test","path":"/env/0/name","value":"LOG"},{"op":"test","path":"/env/0/value","value":"debug"},{"op":"replace","path":"/env/0/value","value":"info"}] <nil>
}
