package patchbay_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/patchbay-dev/patchbay"
)

func ExampleSpec_Patch() {
	ctx := context.Background()
	spec, err := patchbay.CompileSpec(ctx, patchbay.SpecConfig{
		Spec: patchbay.Text(`[{fromFieldPath: region, toFieldPath: spec.region}, {fromFieldPath: szie}]`),
	})
	if err != nil {
		log.Fatal(err)
	}

	result, err := spec.Patch(ctx, patchbay.PatchRequest{
		Source: patchbay.Object{"region": "eu-west-1", "size": 3},
		Target: patchbay.Object{"kind": "Bucket"},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Target)
	fmt.Println(result.Diagnostics[0].Message)
	// Output:
	// {"kind":"Bucket","spec":{"region":"eu-west-1"}}
	// the source has no szie; did you mean size?
}

// A Text keeps every byte that no step changes.
func ExampleSpec_Patch_text() {
	ctx := context.Background()
	spec, err := patchbay.CompileSpec(ctx, patchbay.SpecConfig{
		Spec: patchbay.Text(`[{type: Set, where: {repository: shop/web}, toFieldPath: tag, value: "1.10"}]`),
	})
	if err != nil {
		log.Fatal(err)
	}

	values := patchbay.Text("web:\n    image: {repository: shop/web, tag: 1.9.3}   # ours\n")
	result, err := spec.Patch(ctx, patchbay.PatchRequest{Target: values})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", result.TargetText)
	// Output:
	// web:
	//     image: {repository: shop/web, tag: "1.10"}   # ours
}

// A tenant's patch may write only where the platform allows it.
func ExampleError() {
	ctx := context.Background()
	spec, err := patchbay.CompileSpec(ctx, patchbay.SpecConfig{
		Spec:        patchbay.Text(`[{type: MergePatch}]`),
		AllowWrites: []string{"spec.replicas"},
	})
	if err != nil {
		log.Fatal(err)
	}

	_, err = spec.Patch(ctx, patchbay.PatchRequest{
		Source: patchbay.Text(`spec: {hostNetwork: true}`),
		Target: patchbay.Text(`spec: {replicas: 1}`),
	})
	if failure, ok := errors.AsType[*patchbay.Error](err); ok {
		fmt.Println(failure.Code, failure.Diagnostics[0].Pointer)
	}
	// Output: forbidden_write /spec/0
}

func ExampleSpec_Lint() {
	ctx := context.Background()
	spec, err := patchbay.CompileSpec(ctx, patchbay.SpecConfig{
		Spec:         patchbay.Text(`[{fromFieldPath: regoin, toFieldPath: spec.region}]`),
		SourceSchema: patchbay.Text(`{type: object, additionalProperties: false, properties: {region: {type: string}}}`),
	})
	if err != nil {
		log.Fatal(err)
	}

	findings, err := spec.Lint(ctx)
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range findings {
		fmt.Println(f.Severity, f.Pointer, f.Message)
	}
	// Output: error /spec/0/fromFieldPath the source has no regoin; did you mean region?
}

const bucketComposition = `
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XBucket}
  mode: Pipeline
  pipeline:
  - step: bucket
    functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: |
          apiVersion: s3.example.org/v1
          kind: Bucket
          metadata:
            annotations:
              {{ setResourceNameAnnotation "bucket" }}
          spec:
            region: {{ .observed.composite.resource.spec.region }}
`

func ExampleComposition_Render() {
	ctx := context.Background()
	composition, err := patchbay.CompileComposition(ctx, patchbay.CompositionConfig{Composition: patchbay.Text(bucketComposition)})
	if err != nil {
		log.Fatal(err)
	}

	result, err := composition.Render(ctx, patchbay.RenderRequest{
		Composite: patchbay.Text(`{apiVersion: example.org/v1, kind: XBucket, metadata: {name: photos}, spec: {region: eu-west-1}}`),
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, resource := range result.Resources {
		fmt.Println(resource.Action, resource.Name, resource.Object.Map()["spec"])
	}
	// Output: create bucket map[region:eu-west-1]
}
