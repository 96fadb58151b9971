package main

import (
	"context"
	"errors"
	"fmt"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/patchbay-dev/patchbay/bench/workload"
	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol"
)

// neverRead calls the function again and again for a reply of 3 MB, and reads none.
func (s *soak) neverRead() error {
	const template = "apiVersion: v1\nkind: A\nmetadata:\n  annotations:\n    {{ setResourceNameAnnotation \"a\" }}\ndata: {{ repeat 3000000 \"a\" }}"
	requests, err := encodeCalls(workload.Parse(`{"composite": `+smallXR+"}"), workload.Parse(templateInput(template)))
	if err != nil {
		return err
	}
	function, err := startCallee(s.Function, requests)
	if err != nil {
		return err
	}
	defer function.stop()
	const window = 64 << 10 // gRPC would otherwise widen it, and read the replies itself
	deaf, err := grpc.NewClient(function.connection.Target(), grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithStaticStreamWindowSize(window))
	if err != nil {
		return err
	}
	defer deaf.Close()

	ctx, cancel := context.WithTimeout(context.Background(), s.Flood)
	defer cancel()
	calls := 0
	for ctx.Err() == nil && function.megabytes(peakResident) < mostMegabytes {
		stream, err := deaf.NewStream(ctx, &grpc.StreamDesc{}, fnv1.FunctionRunnerService_RunFunction_FullMethodName)
		if err == nil && stream.SendMsg(protocol.Wrap(requests[0])) == nil {
			_, _ = stream.Header() // it comes once the reply is made, so calls do not pile up as in a flood
			calls++
		}
	}
	fmt.Printf("a gRPC caller that never reads: %d calls; at most %d MB resident\n", calls, function.megabytes(peakResident))
	if calls == 0 {
		return errors.New("no call was made")
	}
	return checkMemory(function.process, mostMegabytesAlone)
}
