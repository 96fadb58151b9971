package main

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/patchbay-dev/patchbay/bench/workload"
)

const (
	soakConnections = 16
	soakReports     = 10
	floodBodyBytes  = 15_000_000
)

type soak struct {
	Server   string        `required:"" type:"existingfile" help:"The built server."`
	Duration time.Duration `default:"5m"  help:"Of the mixed requests."`
	Flood    time.Duration `default:"15s" help:"Of each flood."`
	Clients  int           `default:"200" help:"In a flood."`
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

// explosive is a small request that builds a large value before it is refused.
var explosive = `{"source": {"a": "` + marker + `"}, "spec": [{"fromFieldPath": "a", "transforms": [` +
	strings.Repeat(`{"type": "string", "string": {"fmt": "%[1]s%[1]s"}}, `, 30) + `{"type": "string", "string": {"fmt": "%s"}}]}]}`

func (s *soak) Run() error {
	large := variantsOf(workload.PatchLarge(floodBodyBytes))
	return errors.Join(s.mix(),
		s.flood("15 MB of JSON", "", large[0].text(), http.StatusOK),
		s.flood("15 MB of YAML", "", variantsOf(workload.PatchLarge(floodBodyBytes * 4 / 5))[2].text(), http.StatusOK),
		s.flood("a spec that builds 32 MB", "?trace=none", explosive, http.StatusUnprocessableEntity))
}

func (s *soak) mix() error {
	server, err := start(s.Server)
	if err != nil {
		return err
	}
	defer server.stop()
	exchanges, err := recordMix(server)
	for report := 1; err == nil && report <= soakReports; report++ {
		var m measurement
		m, err = drive(server, soakConnections, s.Duration/soakReports, func() func() error { return inTurn(exchanges) })
		fmt.Printf("mixed, to %s: %d requests, %d MB resident\n", s.Duration/soakReports*time.Duration(report), m.requests, server.megabytes(resident))
	}
	return err
}

func recordMix(server *process) (exchanges []*exchange, err error) {
	add := func(path, body string, status int) {
		e, failure := record(server.url+path, body, status)
		exchanges, err = append(exchanges, e), errors.Join(err, failure)
	}
	for _, w := range workload.All() {
		for _, v := range variantsOf(w) {
			if !v.yaml || len(w.Body) < 100_000 {
				add(v.path, v.text(), http.StatusOK)
			}
		}
	}
	for _, r := range refused {
		add("/v1/patch", r.body, r.status)
	}
	return exchanges, err
}

func inTurn(exchanges []*exchange) func() error {
	senders, turn := make([]func() error, len(exchanges)), 0
	for i, e := range exchanges {
		senders[i] = e.sender()
	}
	return func() error {
		turn++
		return senders[turn%len(senders)]()
	}
}

// flood sends one heavy request from many clients at once, while one more client sends a typical one.
func (s *soak) flood(name, query, body string, status int) error {
	server, err := start(s.Server)
	if err != nil {
		return err
	}
	defer server.stop()
	heavy, heavyErr := record(server.url+"/v1/patch"+query, body, status)
	light, lightErr := record(server.url+"/v1/patch", variantsOf(workload.PatchTypical())[0].text(), http.StatusOK)
	if err := errors.Join(heavyErr, lightErr); err != nil {
		return err
	}
	bystander := make(chan measurement)
	go func() {
		var m measurement
		m, lightErr = drive(server, 1, s.Flood, light.sender)
		bystander <- m
	}()
	var turnedAway atomic.Int64
	m, heavyErr := drive(server, s.Clients, s.Flood, func() func() error { return func() error { return heavy.sendPolitely(&turnedAway) } })
	beside := <-bystander
	fmt.Printf("%d clients sending %s: %d answered, %d told to retry, at most %d MB resident; a typical request beside them has a p99 of %s\n",
		s.Clients, name, m.requests-int(turnedAway.Load()), turnedAway.Load(), server.megabytes(peak), beside.p99.Round(time.Millisecond))
	return errors.Join(heavyErr, lightErr)
}

// sendPolitely sends the request as recorded, which lets all clients share one body, and waits a second after a 503.
func (e *exchange) sendPolitely(turnedAway *atomic.Int64) error {
	var reply bytes.Buffer
	status, err := e.post(e.body.text, &reply)
	if status == http.StatusServiceUnavailable {
		turnedAway.Add(1)
		time.Sleep(time.Second)
		return nil
	}
	if err == nil && (status != e.status || !bytes.Equal(reply.Bytes(), e.reply.text)) {
		return fmt.Errorf("a wrong reply, with status %d: %.300s", status, &reply)
	}
	return err
}
