package handlers_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/patchbay-dev/patchbay/internal/casetest"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

func transformed(input string, transforms ...string) string {
	return fmt.Sprintf(`{source: {v: %s}, spec: [{fromFieldPath: v, transforms: [%s]}]}`, input, strings.Join(transforms, ","))
}

func cel(expression string) string {
	return fmt.Sprintf(`{type: cel, cel: {expression: %q}}`, expression)
}

func TestRefusalsNameTheirSetting(t *testing.T) {
	repeat := strings.Repeat
	server := newServer(t, func(s *setup) {
		l := &s.Service.Limits
		l.DocumentBytes, l.Items, l.Nesting, l.Steps, l.ArrayIndex, l.CELCost = 256*limit.KiB, 20_000, 20, 50, 8000, 100_000
	})
	long := repeat("a", 1000)
	for name, c := range map[string]struct{ body, setting string }{
		"deep JSON":         {`{"spec": [], "target": ` + repeat("[", 21) + repeat("]", 21) + "}", "max-nesting"},
		"deep YAML":         {"spec: []\ntarget: " + repeat("[", 21) + repeat("]", 21), "max-nesting"},
		"very deep YAML":    {"spec: []\ntarget: " + repeat("[", 15_000), "max-nesting"},
		"a deep path":       {`{source: {v: 1}, spec: [{fromFieldPath: v, toFieldPath: ` + repeat("a.", 20) + `a}]}`, "max-nesting"},
		"a deep write":      {`{source: {v: [[1]]}, spec: [{fromFieldPath: v, toFieldPath: ` + repeat("a.", 18) + `a}]}`, "max-nesting"},
		"aliases":           {"spec: []\ntarget:\n  a: &a " + long + "\n  b: [" + repeat("*a,", 300) + "]", "max-document-bytes"},
		"much YAML":         {"spec: []\ntarget: [" + repeat("0,", 20_001) + "]", "max-items"},
		"an index":          {`{source: {v: 1}, spec: [{fromFieldPath: v, toFieldPath: "l[8001]"}]}`, "max-array-index"},
		"padding":           {`{source: {v: 1}, spec: [{fromFieldPath: v, toFieldPath: "l[8000][8000][8000]"}]}`, "max-items"},
		"steps":             {`{source: {}, spec: [` + repeat("{fromFieldPath: v},", 51) + `]}`, "max-steps"},
		"patch sets":        {`{source: {}, spec: {patchSets: [{name: s, patches: [` + repeat("{fromFieldPath: v},", 10) + `]}], patches: [` + repeat("{type: PatchSet, patchSetName: s},", 6) + `]}}`, "max-steps"},
		"doubling":          {`{target: {a: [` + long + `]}, spec: [{type: JSONPatch, patch: [` + repeat("{op: copy, from: /a, path: /a/-},", 10) + `]}]}`, "max-document-bytes"},
		"a wildcard":        {`{source: {v: ` + long + `}, target: [` + repeat("0,", 300) + `], spec: [{fromFieldPath: v, toFieldPath: "[*]"}]}`, "max-document-bytes"},
		"a width":           {transformed("a", `{type: string, string: {fmt: "%999999s"}}`), "max-document-bytes"},
		"Replace":           {transformed(long, `{type: string, string: {type: Replace, replace: {search: a, replace: `+long+`}}}`), "max-document-bytes"},
		"Join":              {transformed("["+repeat("0,", 300)+"]", `{type: string, string: {type: Join, join: {separator: `+long+`}}}`), "max-document-bytes"},
		"a regexp":          {transformed("a", `{type: string, string: {type: Regexp, regexp: {match: "`+repeat("a{1000}", 9)+`"}}}`), "max-document-bytes"},
		"CEL loops":         {transformed("1", cel("lists.range(400).map(a, lists.range(400).map(b, a + b)).size() > 0 || true")), "max-cel-cost"},
		"a CEL range":       {transformed("1", cel("lists.range(4000000000)")), "max-cel-cost"},
		"CEL sharing":       {transformed("1", cel("[value]"+repeat(".map(a, {'l': a, 'r': a})", 20))), "max-cel-cost"},
		"a CEL replacement": {transformed(long, cel("value.replace('a', value)")), "max-document-bytes"},
	} {
		t.Run(name, func(t *testing.T) {
			assertProblem(t, server.Post("/v1/patch", c.body), 422, "limit_exceeded", "--"+c.setting)
		})
	}
	assertOK(t, server.Post("/v1/patch", `{"spec": [], "target": `+repeat("[", 20)+repeat("]", 20)+"}"))
}

func TestBodyLimitHoldsOnEveryRouteWithOrWithoutALength(t *testing.T) {
	server := newServer(t, func(s *setup) { s.Service.Limits.BodyBytes = limit.Bytes(len(copyA)) })
	assertOK(t, server.Post("/v1/patch", copyA))
	for _, route := range []string{"/v1/patch", "/v1/render", "/v1/lint", "/v1/krm"} {
		assertProblem(t, server.Post(route, copyA+" "), 413, "too_large", "--max-body-bytes")
		assertProblem(t, server.Send(http.MethodPost, route, iotest.OneByteReader(strings.NewReader(copyA+" "))), 413, "too_large")
	}
}

// A client that writes the whole body before it reads would get a broken pipe if the server hung up on it.
func TestARefusedBodyIsStillTaken(t *testing.T) {
	socket := httptest.NewServer(newServer(t, func(s *setup) { s.Service.Limits.BodyBytes = 4 * limit.MiB }))
	defer socket.Close()
	connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", socket.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close()
	const size = 24 << 20
	if _, err := fmt.Fprintf(connection, "POST /v1/patch HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n%s", size, make([]byte, size)); err != nil {
		t.Fatal(err)
	}
	reply, _ := io.ReadAll(connection)
	assertHolds(t, string(reply), "413", "too_large")
}

func TestATraceLosesItsValuesPastItsLimit(t *testing.T) {
	server := newServer(t, func(s *setup) { s.Service.Limits.TraceBytes = 100 })
	body := `{source: {a: 1, b: ` + strings.Repeat("b", 100) + `}, spec: [{fromFieldPath: a}, {fromFieldPath: b}]}`
	reply := parseReply(t, "/v1/patch", server.Post("/v1/patch", body))
	if casetest.LookUp(t, reply, "/warnings/0/code").Str() != "trace_truncated" || casetest.LookUp(t, reply, "/trace/0/writes/0/after").Exists() ||
		casetest.LookUp(t, reply, "/trace/1/writes/0/path").Str() != "b" || len(casetest.LookUp(t, reply, "/target/b").Str()) != 100 {
		t.Errorf("got %s", reply)
	}
	assertOK(t, server.Post("/v1/patch?trace=summary&strict=true", body))
}

func TestATraceStopsListingPastItsLimitButStillSaysWhy(t *testing.T) {
	server := newServer(t, func(s *setup) { s.Service.Limits.DocumentBytes = 16 * limit.KiB })
	step := `{type: CombineFromComposite, toFieldPath: o, combine: {strategy: string, string: {fmt: "%[1]s"}, variables: [` +
		strings.Repeat("{fromFieldPath: a},", 200) + `]}},`
	reply := parseReply(t, "/v1/patch", server.Post("/v1/patch", `{source: {}, spec: [`+step+step+`]}`))
	if casetest.LookUp(t, reply, "/warnings/0/code").Str() != "trace_truncated" || casetest.LookUp(t, reply, "/trace/1/reads").Len() != 1 {
		t.Errorf("got %.500s", reply.Without("trace"))
	}
}

var longRun = `{source: {v: 1}, target: [` + strings.Repeat("0,", 1000) + `], spec: [{fromFieldPath: v, toFieldPath: "[*]"}]}`

func TestARunEndsWithItsTime(t *testing.T) {
	server := newServer(t, func(s *setup) { s.Service.Limits.Duration = time.Nanosecond })
	assertProblem(t, server.Post("/v1/patch", longRun), 422, "limit_exceeded", "--max-duration")
}

func TestARunEndsWhenItsClientLeaves(t *testing.T) {
	left, cancel := context.WithCancel(t.Context())
	cancel()
	reply := httptest.NewRecorder()
	newServer(t).ServeHTTP(reply, httptest.NewRequestWithContext(left, http.MethodPost, "/v1/patch", strings.NewReader(longRun)))
	assertProblem(t, reply, 499, "canceled")
}
