package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os/exec"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/proto"

	"github.com/patchbay-dev/patchbay/bench/workload"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol"
	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// Crossplane encodes the keys of a Struct in a new order each time, so the calls take turns among this many orders.
const keyOrders = 16

type function struct {
	Function    string            `required:"" type:"existingfile" help:"The built function."`
	Peer        map[string]string `placeholder:"KIND=PROGRAM" help:"The function that inputs of a kind are written for. It must take --insecure and --address."`
	Bodies      string            `type:"existingdir" help:"A folder of .json bodies for /v1/render, in place of the standard workloads."`
	Connections int               `default:"8"`
	Rounds      int               `default:"3"  help:"The functions take turns, and each figure is from the median round."`
	Duration    time.Duration     `default:"1s" help:"Of one function's turn."`
}

func (f *function) Run() error {
	if f.Connections < 1 || f.Rounds < 1 {
		return errNothingToMeasure
	}
	workloads, err := chooseWorkloads(f.Bodies)
	if err != nil {
		return err
	}
	fmt.Println("| workload | KB | Patchbay µs | peer µs | ÷ peer |")
	fmt.Println("|---|--:|--:|--:|--:|")
	for _, w := range workloads {
		body := workload.Parse(w.Body)
		if input := body.Dig("composition", "spec", "pipeline").Item(0).Get("input"); input.Exists() {
			if err := f.row(w.Name, body, input); err != nil {
				return fmt.Errorf("%s: %w", w.Name, err)
			}
		}
	}
	return nil
}

func (f *function) row(name string, body, input document.Value) error {
	requests, err := encodeCalls(body, input)
	if err != nil {
		return err
	}
	programs := []string{f.Function}
	if peer := f.Peer[object.Kind(input)]; peer != "" {
		programs = append(programs, peer)
	}
	var contenders []contender
	var desired *fnv1.State
	for _, program := range programs {
		c, err := startCallee(program, requests)
		if err != nil {
			return err
		}
		defer c.stop()
		if desired != nil && !proto.Equal(c.desired, desired) {
			return errors.New("the peer returns a different desired state")
		}
		desired = c.desired
		contenders = append(contenders, contender{c.process, c.sender})
	}
	results, err := takeTurns(contenders, f.Connections, f.Rounds, f.Duration)
	if err != nil {
		return err
	}
	ours := results[0].cpu
	peerColumns := " | "
	if len(results) > 1 {
		theirs := results[1].cpu
		peerColumns = fmt.Sprintf("%d | **%.2f**", theirs.Microseconds(), ratio(ours, theirs))
	}
	fmt.Printf("| `%s` | %d | %d | %s |\n", name, len(requests[0])/1000, ours.Microseconds(), peerColumns)
	return nil
}

// encodeCalls returns the request that Crossplane would send for the first step of a render, encoded keyOrders times.
func encodeCalls(body, input document.Value) ([][]byte, error) {
	request := &pipeline.Request{Observed: new(pipeline.State), Desired: new(pipeline.State), Context: document.NewObject()}
	request.Observed.Composite.Object = body.Get("composite")
	for _, resource := range body.Get("observed").Items() {
		request.Observed.Set(pipeline.Resource{Name: reconcile.ResourceName(resource), Object: resource})
	}
	encoded, err := protocol.EncodeRequest(request, input)
	if err != nil {
		return nil, err
	}
	var message fnv1.RunFunctionRequest
	if err := proto.Unmarshal(encoded, &message); err != nil {
		return nil, err
	}
	requests := make([][]byte, keyOrders)
	for i := range requests {
		if requests[i], err = proto.Marshal(&message); err != nil {
			return nil, err
		}
	}
	return requests, nil
}

// callee is a function under load.
type callee struct {
	*process
	connection *grpc.ClientConn
	requests   [][]byte
	desired    *fnv1.State // of its first reply
	replyBytes int
}

// freeAddress returns a loopback address that was free a moment ago.
func freeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	address := listener.Addr().String()
	return address, listener.Close()
}

func startCallee(program string, requests [][]byte) (*callee, error) {
	address, err := freeAddress()
	if err != nil {
		return nil, err
	}
	command := exec.Command(program, "--insecure", "--address", address)
	command.Stderr = io.Discard // through a pipe, as in a container
	if err := command.Start(); err != nil {
		return nil, err
	}
	c := &callee{process: &process{command: command}, requests: requests}
	c.connection, err = grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err == nil {
		err = c.callFirst()
	}
	if err != nil {
		c.stop()
		return nil, fmt.Errorf("%s: %w", program, err)
	}
	return c, nil
}

func (c *callee) callFirst() error {
	reply, err := c.call(c.requests[0])
	if err != nil {
		return err
	}
	var response fnv1.RunFunctionResponse
	if err := proto.Unmarshal(reply, &response); err != nil {
		return err
	}
	c.desired = response.GetDesired()
	c.replyBytes = len(reply)
	if len(c.desired.GetResources()) == 0 {
		return fmt.Errorf("it composed nothing: %v", response.GetResults())
	}
	return nil
}

func (c *callee) call(request []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	var reply protocol.Envelope
	err := c.connection.Invoke(ctx, fnv1.FunctionRunnerService_RunFunction_FullMethodName, protocol.Wrap(request), &reply, grpc.WaitForReady(true))
	return protocol.Unwrap(&reply), err
}

func (c *callee) sender() func() error {
	return func() error {
		reply, err := c.call(c.requests[requestsMade.Add(1)%keyOrders])
		if err == nil && len(reply) != c.replyBytes {
			err = fmt.Errorf("a reply of %d bytes, after one of %d", len(reply), c.replyBytes)
		}
		return err
	}
}
