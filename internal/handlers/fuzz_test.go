//go:build unix

package handlers_test

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/handlers/handlerstest"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

const (
	fuzzDeadline     = 250 * time.Millisecond
	largestFuzzBody  = 256 << 10
	bytesPerEnlarger = 8
)

// FuzzDeadline fails on a request that runs past twice its deadline, or that draws a 500. Changing bytes seldom makes
// work grow, so each input also says which parts of the request to repeat or nest.
func FuzzDeadline(f *testing.F) {
	for i, sample := range sampleRequests(f) {
		f.Add(sample.path, sample.body, []byte{byte(i), byte(7 * i), 0, 1, 1, 1, byte(i), 1})
	}
	server := handlerstest.NewServer(f, func(s *handlerstest.Setup) {
		s.Service.Limits.Duration = fuzzDeadline
		s.Service.CacheBytes = 0
		// The time for work that is not charged grows with the limits on size, so those shrink with the deadline.
		s.Service.Limits.DocumentBytes = limit.MiB
		s.Service.Limits.TraceBytes = limit.MiB
		s.Service.Limits.Items = 100_000
	})
	f.Fuzz(func(t *testing.T, path, body string, enlargers []byte) {
		if !strings.HasPrefix(path, "/v1/") || strings.ContainsFunc(path, func(r rune) bool { return r <= ' ' || r > '~' || r == '%' }) {
			return
		}
		body = enlarged(body, enlargers)
		const tries = 3 // the first use of a library and a busy machine both take time that is not the request's
		for try := 1; ; try++ {
			start, startCPU := time.Now(), processorTime(t)
			reply := server.Post(path, body)
			took := min(time.Since(start), processorTime(t)-startCPU)
			if reply.Code >= http.StatusInternalServerError {
				t.Fatalf("%s with %.2000s\ngave %s", path, body, reply.Body)
			}
			if took <= 2*fuzzDeadline {
				return
			}
			if try == tries {
				t.Fatalf("%s with %.2000s\ntook %s", path, body, took)
			}
		}
	})
}

func processorTime(t *testing.T) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		t.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func enlarged(body string, enlargers []byte) string {
	request, _, err := yaml.Reader{Limits: new(limit.Defaults())}.One(body, document.Unknown)
	if err != nil || request.Size() > largestFuzzBody {
		return body
	}
	const mostEnlargers = 4
	for i := 0; i < mostEnlargers && len(enlargers) >= bytesPerEnlarger; i++ {
		path := nthPath(request, (int(enlargers[0])<<8|int(enlargers[1]))%(1+request.Count()))
		part := request.At(path)
		room := (largestFuzzBody - request.Size()) / (part.Size() + 16)
		times := int(enlargers[7]) * int(enlargers[7])
		request = request.WithAt(path, enlarge(part, enlargers[2:7], times, room))
		enlargers = enlargers[bytesPerEnlarger:]
	}
	return request.String()
}

// nthPath counts values in the order of the text, from 0 for v itself.
func nthPath(v document.Value, nth int) document.Path {
	var segments []document.Segment
	for i := range v.Items() {
		segments = append(segments, document.Index(i))
	}
	for key := range v.Keys() {
		segments = append(segments, document.Key(key))
	}
	for _, segment := range segments {
		child := v.Child(segment)
		if nth == 0 {
			break
		}
		if nth <= 1+child.Count() {
			return append(document.Path{segment}, nthPath(child, nth-1)...)
		}
		nth -= 1 + child.Count()
	}
	return nil
}

// enlarge repeats two stretches of a string, which nests what is between them. It nests a container in itself, or
// repeats what it holds. room is how many copies of the value would fit.
func enlarge(v document.Value, choices []byte, times, room int) document.Value {
	copies := max(min(times, room), 1)
	switch {
	case v.Kind() == document.String:
		return document.NewString(repeatStretches(v.Str(), choices, copies))
	case v.IsNumber():
		return yaml.PlainScalar(strings.Repeat("9", 1+times%12))
	case v.Len() > 0 && choices[4]%3 == 0:
		inside := nthPath(v, 1+int(choices[0])%v.Count())
		nested := v
		for range min(copies, 200) {
			nested = v.WithAt(inside, nested)
		}
		return nested
	case v.Kind() == document.Array:
		return document.NewArray(slices.Repeat(v.Items(), copies)...)
	}
	draft := document.NewDraft(v)
	for key, value := range v.Members() {
		for i := range copies {
			draft.Set(document.Keys(key+strconv.Itoa(i)), value)
		}
	}
	return draft.Value()
}

func repeatStretches(text string, lengths []byte, times int) string {
	var out strings.Builder
	for i, length := range lengths[:4] {
		stretch := text[:int(length)%(len(text)+1)]
		text = text[len(stretch):]
		if i%2 == 1 {
			stretch = strings.Repeat(stretch, times)
		}
		out.WriteString(stretch)
	}
	return strings.ToValidUTF8(out.String()+text, "")
}
