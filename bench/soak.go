package main

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/patchbay-dev/patchbay/bench/workload"
)

const (
	soakConnections    = 16
	soakReports        = 10
	mostMegabytes      = 1000
	mostMegabytesAlone = 512 // for one request, or one caller
)

type soak struct {
	Server   string        `required:"" type:"existingfile" help:"The built server."`
	Function string        `required:"" type:"existingfile" help:"The built function."`
	Duration time.Duration `default:"5m"  help:"Of the mixed requests."`
	Flood    time.Duration `default:"15s" help:"Of each flood."`
	Clients  int           `default:"200" help:"In a flood."`
	Only     string        `help:"Only the loads whose name holds this text."`
}

// refused are requests that must fail, each with a spec never seen before.
var refused = []struct {
	status int
	body   string
}{
	{http.StatusBadRequest, `{"spec": [{"name": "` + marker + `", "fromFieldPath": "a..b"}, {"type": "JsonPatch"}]}`},
	{http.StatusBadRequest, `{"spec": [{"name": "` + marker + `",}]}`},
	{http.StatusUnprocessableEntity, `{"source": {}, "spec": [{"name": "` + marker + `", "fromFieldPath": "a", "policy": {"fromFieldPath": "Required"}}]}`},
	{http.StatusUnprocessableEntity, `{"source": {"a": 1}, "spec": [{"name": "` + marker + `", "fromFieldPath": "a", "when": "source.b"}]}`},
	{http.StatusUnprocessableEntity, `{"target": {"a": [0]}, "spec": [{"name": "` + marker + `", "type": "JSONPatch", "patch": [` +
		strings.Repeat(`{"op": "copy", "from": "/a", "path": "/a/-"}, `, 39) + `{"op": "remove", "path": "/a"}]}]}`},
}

func (s *soak) Run() error {
	if s.Clients < 1 {
		return errors.New("--clients must be at least 1")
	}
	var errs []error
	ranAny := false
	run := func(name string, load func() error) {
		if !strings.Contains(name, s.Only) {
			return
		}
		ranAny = true
		if err := load(); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", name, err))
		}
	}
	run("mixed", s.mix)
	fmt.Printf("\n| %d clients sending | MB for one | answered | told to retry | most resident MB | p99 ms of a typical request |\n", s.Clients)
	fmt.Println("|---|--:|--:|--:|--:|--:|")
	for _, f := range floods() {
		run(f.name, func() error { return s.flood(f) })
	}
	fmt.Println()
	for _, stalled := range stalls() {
		run(stalled.name, func() error { return s.stall(stalled) })
	}
	run("a gRPC caller that never reads", s.neverRead)
	if !ranAny {
		return fmt.Errorf("--only %q matches no load", s.Only)
	}
	return errors.Join(errs...)
}

func checkMemory(server *process, most int) error {
	if used := server.megabytes(peakResident); used >= most {
		return fmt.Errorf("the server took %d MB", used)
	}
	return nil
}

func (s *soak) mix() error {
	server, err := asJSON(workload.PatchTypical()).withSpecHeld().startServer(s.Server)
	if err != nil {
		return err
	}
	defer server.stop()
	exchanges, err := recordMix(server)
	if err != nil {
		return err
	}
	interval := s.Duration / soakReports
	for report := 1; err == nil && report <= soakReports; report++ {
		var m measurement
		m, err = drive(server, soakConnections, interval, func() func() error { return inTurn(exchanges) })
		elapsed := interval * time.Duration(report)
		fmt.Printf("mixed, to %s: %d requests, %d MB resident\n", elapsed, m.requests, server.megabytes(resident))
	}
	return errors.Join(err, checkMemory(server, mostMegabytes))
}

func recordMix(server *process) ([]*exchange, error) {
	const largestYAMLWorkload = 100_000
	var exchanges []*exchange
	var errs []error
	add := func(path, body string, status int) {
		e, err := record(server.url+path, body, status)
		exchanges = append(exchanges, e)
		errs = append(errs, err)
	}
	for _, w := range workload.All() {
		for _, v := range variantsOf(w) {
			if !v.yaml || len(w.Body) < largestYAMLWorkload {
				add(v.path, v.text(), http.StatusOK)
			}
		}
	}
	for _, r := range refused {
		add("/v1/patch", r.body, r.status)
	}
	return exchanges, errors.Join(errs...)
}

// inTurn returns a sender that goes round the exchanges.
func inTurn(exchanges []*exchange) func() error {
	senders := make([]func() error, len(exchanges))
	for i, e := range exchanges {
		senders[i] = e.sender()
	}
	turn := 0
	return func() error {
		turn++
		return senders[turn%len(senders)]()
	}
}
