package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/patchbay-dev/patchbay/bench/workload"
)

// flood sends one costly request from many clients at once, while one more client sends a typical one.
func (s *soak) flood(f flood) error {
	server, err := start(s.Server)
	if err != nil {
		return err
	}
	defer server.stop()
	costly := newExchange(server.url+cmp.Or(f.path, "/v1/patch")+f.query, f.body)
	costly.acceptedType = f.acceptedType
	if err := costly.record(f.statuses...); err != nil {
		return err
	}
	alone := server.megabytes(peakResident)
	if err := checkMemory(server, mostMegabytesAlone); err != nil {
		return fmt.Errorf("for one request: %w", err)
	}
	typical, err := record(server.url+"/v1/patch", asJSON(workload.PatchTypical()).text(), http.StatusOK)
	if err != nil {
		return err
	}

	var typicalResult measurement
	typicalErr := make(chan error)
	go func() {
		var err error
		typicalResult, err = drive(server, 1, s.Flood, typical.sender)
		typicalErr <- err
	}()
	var turnedAway atomic.Int64
	m, err := drive(server, s.Clients, s.Flood, func() func() error { return costly.retryingSender(&turnedAway, !f.outOfMemory) })
	err = errors.Join(err, <-typicalErr, checkMemory(server, mostMegabytes))
	fmt.Printf("| %s | %d | %d | %d | %d | %d |\n",
		f.name, alone, m.requests-int(turnedAway.Load()), turnedAway.Load(), server.megabytes(peakResident), typicalResult.p99.Milliseconds())
	return err
}

// retryingSender is like sender, but waits a second after a 503. To spare the memory of so many clients, they
// share a large body, and compare a reply as it arrives.
func (e *exchange) retryingSender(turnedAway *atomic.Int64, isExact bool) func() error {
	const largestCopied = 1 << 20
	return func() error {
		body := e.body.text
		want := e.reply.text
		if len(body) < largestCopied && len(want) < largestCopied {
			number := requestsMade.Add(1)
			body = e.body.fill(nil, number)
			want = e.reply.fill(nil, number)
		}
		reply := comparison{rest: want}
		status, err := e.post(body, &reply)
		if status == http.StatusServiceUnavailable {
			turnedAway.Add(1)
			time.Sleep(time.Second)
			return nil
		}
		if err == nil && (status != e.status || isExact && (reply.difference != nil || len(reply.rest) > 0)) {
			return fmt.Errorf("a wrong reply, with status %d: %.300s", status, reply.difference)
		}
		return err
	}
}

// comparison is a writer that compares what it is given with an expected text.
type comparison struct {
	rest       []byte // what is still expected
	difference []byte // the first write that differed
}

func (c *comparison) Write(data []byte) (int, error) {
	rest, same := bytes.CutPrefix(c.rest, data)
	if !same && c.difference == nil {
		c.difference = slices.Clone(data)
	}
	c.rest = rest
	return len(data), nil
}
