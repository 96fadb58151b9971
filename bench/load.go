package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/patchbay-dev/patchbay/bench/workload"
)

const marker = workload.Marker

var requestsMade atomic.Int64

var errNothingToMeasure = errors.New("--connections and --rounds must be at least 1")

var client = &http.Client{
	Timeout:   time.Minute,
	Transport: &http.Transport{MaxIdleConnsPerHost: 256, WriteBufferSize: 64 << 10, ReadBufferSize: 64 << 10},
}

// template is a text with markers in it.
type template struct {
	text    []byte
	markers []int // the offset of each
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
	url                       string
	body, reply               template
	contentType, acceptedType string
	status                    int
}

func newExchange(url, body string) *exchange {
	e := &exchange{url: url, body: newTemplate(body), contentType: "application/yaml"}
	if strings.HasPrefix(body, "{") {
		e.contentType = "application/json"
	}
	return e
}

// record returns an exchange whose reply is known.
func record(url, body string, status int) (*exchange, error) {
	e := newExchange(url, body)
	return e, e.record(status)
}

// record sends the request once, and takes its reply as the right one if it has one of the statuses.
func (e *exchange) record(statuses ...int) (err error) {
	var reply bytes.Buffer
	e.status, err = e.post(e.body.text, &reply)
	if err == nil && !slices.Contains(statuses, e.status) {
		return fmt.Errorf("%s: status %d, not one of %d: %.300s", e.url, e.status, statuses, &reply)
	}
	e.reply = newTemplate(reply.String())
	return err
}

func (e *exchange) post(body []byte, reply io.Writer) (status int, err error) {
	request, err := http.NewRequest(http.MethodPost, e.url, bytes.NewReader(body))
	if err != nil {
		return 0, err
	}
	request.Header.Set("Content-Type", e.contentType)
	if e.acceptedType != "" {
		request.Header.Set("Accept", e.acceptedType)
	}
	response, err := client.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	_, err = io.Copy(reply, response.Body)
	return response.StatusCode, err
}

// sender returns a function that makes the exchange once more, with a new number, and checks the reply.
func (e *exchange) sender() func() error {
	var body, want []byte
	var reply bytes.Buffer
	return func() error {
		number := requestsMade.Add(1)
		body = e.body.fill(body, number)
		want = e.reply.fill(want, number)
		reply.Reset()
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
	requests               int
	cpu, p50, p99, slowest time.Duration // for each request
	perSecond              float64
}

// median returns the middle one of some results, by a time that each took.
func median[T any](results []T, took func(T) time.Duration) T {
	slices.SortFunc(results, func(a, b T) int { return cmp.Compare(took(a), took(b)) })
	return results[len(results)/2]
}

// contender is a program to put under load, with the sender that drive is to use.
type contender struct {
	*process
	newSender func() func() error
}

// takeTurns drives each program in turn, and returns the median round of each. One more round comes first, to warm them up.
func takeTurns(contenders []contender, connections, rounds int, duration time.Duration) ([]measurement, error) {
	all := make([][]measurement, len(contenders))
	for range 1 + rounds {
		for i, c := range contenders {
			m, err := drive(c.process, connections, duration, c.newSender)
			if err != nil {
				return nil, err
			}
			all[i] = append(all[i], m)
		}
	}
	medians := make([]measurement, len(all))
	for i := range all {
		medians[i] = median(all[i][1:], func(m measurement) time.Duration { return m.cpu })
	}
	return medians, nil
}

// drive keeps each connection busy for a time, and stops one at its first error. Each sends at least one request.
func drive(server *process, connections int, duration time.Duration, newSender func() func() error) (measurement, error) {
	latencies := make([][]time.Duration, connections)
	errs := make([]error, connections)
	began := time.Now()
	cpuBefore := server.cpuTime()
	var all sync.WaitGroup
	for i := range connections {
		all.Go(func() { latencies[i], errs[i] = sendUntil(began.Add(duration), newSender()) })
	}
	all.Wait()
	sorted := slices.Sorted(slices.Values(slices.Concat(latencies...)))
	n := len(sorted)
	return measurement{
		requests:  n,
		cpu:       (server.cpuTime() - cpuBefore) / time.Duration(n),
		perSecond: float64(n) / time.Since(began).Seconds(),
		p50:       sorted[n/2],
		p99:       sorted[n*99/100],
		slowest:   sorted[n-1],
	}, errors.Join(errs...)
}

func sendUntil(end time.Time, send func() error) (latencies []time.Duration, err error) {
	for {
		sent := time.Now()
		err = send()
		latencies = append(latencies, time.Since(sent))
		if err != nil || !time.Now().Before(end) {
			return latencies, err
		}
	}
}
