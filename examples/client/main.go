// Command client calls Patchbay from another Go service, through a client generated from api/openapi.yaml.
//
//	go generate && go run . http://127.0.0.1:8080
package main

//go:generate go tool oapi-codegen -generate types,client -package main -o patchbay.gen.go ../../api/openapi.yaml

import (
	"context"
	"fmt"
	"log"
	"os"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: client URL")
	}
	if err := copyRegion(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func copyRegion(ctx context.Context, url string) error {
	client, err := NewClientWithResponses(url)
	if err != nil {
		return err
	}
	request := PatchRequest{Source: map[string]string{"region": "eu-west-1"}}
	err = request.Spec.FromStepList(StepList{{FromFieldPath: new("region"), ToFieldPath: new("spec.forProvider.region")}})
	if err != nil {
		return err
	}
	reply, err := client.PatchWithResponse(ctx, &PatchParams{Strict: new(true)}, request)
	if err != nil {
		return err
	}
	if reply.JSON200 == nil {
		return fmt.Errorf("%s: %s", reply.Status(), reply.Body)
	}
	fmt.Println("target:", *reply.JSON200.Target)
	for _, step := range *reply.JSON200.Trace {
		fmt.Println(step.Pointer, step.Status)
	}
	return nil
}
