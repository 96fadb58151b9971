package main

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// marker stands in a body wherever each request gets a number of its own.
const marker = "n-0000000000"

var requestsMade atomic.Int64

var client = &http.Client{Timeout: time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 256, WriteBufferSize: 64 << 10, ReadBufferSize: 64 << 10}}

// template is a text with markers in it.
type template struct {
	text    []byte
	markers []int
}

func newTemplate(text string) template {
	t := template{text: []byte(text)}
	for at := 0; strings.Contains(text[at:], marker); at += len(marker) {
		at += strings.Index(text[at:], marker)
		t.markers = append(t.markers, at)
	}
	return t
}

// fill returns the text with a number for each marker. The buffer is nil, or what fill returned before.
func (t template) fill(buffer []byte, number int64) []byte {
	if buffer == nil {
		buffer = slices.Clone(t.text)
	}
	for _, at := range t.markers {
		copy(buffer[at:], fmt.Sprintf("n-%010d", number))
	}
	return buffer
}

// exchange is a request, and the reply that it must get each time but for the markers.
type exchange struct {
	url         string
	body, reply template
	contentType string
	status      int
}

// record sends a request once, and takes its reply as the right one.
func record(url, body string, status int) (*exchange, error) {
	e := &exchange{url: url, body: newTemplate(body), status: status, contentType: "application/yaml"}
	if strings.HasPrefix(body, "{") {
		e.contentType = "application/json"
	}
	var reply bytes.Buffer
	got, err := e.post(e.body.text, &reply)
	if err == nil && got != status {
		err = fmt.Errorf("%s: status %d, not %d: %.300s", url, got, status, &reply)
	}
	e.reply = newTemplate(reply.String())
	return e, err
}

func (e *exchange) post(body []byte, reply *bytes.Buffer) (status int, err error) {
	response, err := client.Post(e.url, e.contentType, bytes.NewReader(body))
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	reply.Reset()
	_, err = reply.ReadFrom(response.Body)
	return response.StatusCode, err
}

// sender returns a function that makes the exchange once more, with a new number, and checks the reply.
func (e *exchange) sender() func() error {
	var body, want []byte
	var reply bytes.Buffer
	return func() error {
		number := requestsMade.Add(1)
		body, want = e.body.fill(body, number), e.reply.fill(want, number)
		status, err := e.post(body, &reply)
		switch {
		case err != nil:
			return err
		case status != e.status || !bytes.Equal(reply.Bytes(), want):
			return fmt.Errorf("%s: a wrong reply, with status %d: %.300s", e.url, status, &reply)
		default:
			return nil
		}
	}
}

// measurement is the outcome of one spell of load.
type measurement struct {
	requests      int
	cpu, p50, p99 time.Duration // for each request
	perSecond     float64
}

// drive keeps each connection busy for a time, and stops one at its first error.
func drive(server *process, connections int, duration time.Duration, newSender func() func() error) (measurement, error) {
	latencies, errs := make([][]time.Duration, connections), make([]error, connections)
	began, cpuBefore := time.Now(), server.cpuTime()
	var all sync.WaitGroup
	for i := range connections {
		all.Go(func() {
			for send := newSender(); errs[i] == nil && (len(latencies[i]) == 0 || time.Since(began) < duration); {
				sent := time.Now()
				errs[i] = send()
				latencies[i] = append(latencies[i], time.Since(sent))
			}
		})
	}
	all.Wait()
	sorted := slices.Sorted(slices.Values(slices.Concat(latencies...)))
	n := len(sorted)
	return measurement{
		requests: n, cpu: (server.cpuTime() - cpuBefore) / time.Duration(n), perSecond: float64(n) / time.Since(began).Seconds(),
		p50: sorted[n/2], p99: sorted[n*99/100],
	}, errors.Join(errs...)
}
