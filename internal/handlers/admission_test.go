package handlers_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/handlers"
	"github.com/patchbay-dev/patchbay/internal/handlers/handlerstest"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// holdOpen starts a request whose body stalls after start, and returns the function that lets it finish.
func holdOpen(t *testing.T, server handlerstest.Server, start string) (finish func()) {
	t.Helper()
	body, sender := io.Pipe()
	done := make(chan *httptest.ResponseRecorder)
	go func() { done <- server.Send(http.MethodPost, "/v1/patch", body) }()
	_, _ = io.WriteString(sender, start)
	_, _ = io.WriteString(sender, " ") // returns only when all of start has been dealt with
	return func() {
		_, _ = io.WriteString(sender, copyA)
		_ = sender.Close()
		assertOK(t, <-done)
	}
}

func TestTooManyRequestsAreRefusedAtOnce(t *testing.T) {
	server := newServer(t, func(s *setup) { s.Handlers.Capacity.Requests = 1 })
	finish := holdOpen(t, server, " ")
	refused := server.Post("/v1/patch", copyA)
	assertProblem(t, refused, 503, "overloaded", "--max-requests")
	if refused.Header().Get("Retry-After") == "" {
		t.Error("there is no Retry-After")
	}
	assertOK(t, server.Get("/healthz"))
	assertOK(t, server.Get("/readyz"))
	finish()
	assertOK(t, server.Post("/v1/patch", copyA))
}

// pipes is a listener of connections that have no buffers, and that work under synctest's clock.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	connection, open := <-p
	if !open {
		return nil, net.ErrClosed
	}
	return connection, nil
}

func (p pipes) Close() error {
	close(p)
	return nil
}

func (pipes) Addr() net.Addr { return new(net.TCPAddr) }

// listen serves a handler with room for 100 KiB, and returns the function that starts a request of a declared length.
func listen(t *testing.T) (server handlerstest.Server, start func(length int, sent string) net.Conn) {
	server = newServer(t, func(s *setup) { s.Handlers.Capacity.InFlightBytes = 100 * limit.KiB })
	listener, socket := make(pipes), &http.Server{Handler: server}
	go socket.Serve(handlers.GatherWrites(socket, listener)) //nolint:errcheck // it ends with the test
	t.Cleanup(func() {
		socket.Close()
		time.Sleep(time.Minute) // for the connections to finish
	})
	return server, func(length int, sent string) net.Conn {
		near, far := net.Pipe()
		listener <- far
		fmt.Fprintf(near, "POST /v1/patch HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n%s", length, sent)
		synctest.Wait()
		return near
	}
}

// readReply returns the reply's status, and the error in reading its body.
func readReply(t *testing.T, connection net.Conn) (status int, err error) {
	t.Helper()
	reply, err := http.ReadResponse(bufio.NewReader(connection), nil)
	if err != nil {
		return 0, err
	}
	defer reply.Body.Close()
	_, err = io.Copy(io.Discard, reply.Body)
	return reply.StatusCode, err
}

var (
	padding    = strings.Repeat(" ", 300<<10)
	largeReply = transformed("a", `{type: string, string: {fmt: "%999999s"}}`)
)

// Each write to a pipe is a read of its own at the other end.
func TestAReplyOfAFewKilobytesIsOneWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, start := listen(t)
		for _, size := range []int{100, 3900, 4100, 30_000} {
			body := `{"spec": [], "target": "` + strings.Repeat("a", size) + `"}`
			first := make([]byte, 64<<10)
			n, err := start(len(body), body).Read(first)
			if want := server.Post("/v1/patch", body).Body.String(); !strings.HasSuffix(string(first[:n]), "\r\n\r\n"+want) {
				t.Errorf("the first read of a reply of %d bytes gave %d, and %v", len(want), n, err)
			}
		}
	})
}

func TestADeclaredLengthHoldsNoRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, start := listen(t)
		for range 4 {
			start(16<<20, "{")
		}
		before := time.Now()
		assertOK(t, server.Post("/v1/patch", padding+copyA))
		if waited := time.Since(before); waited > 0 {
			t.Errorf("the request waited for %s", waited)
		}
	})
}

func TestAStalledSenderGivesWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, start := listen(t)
		stalled := start(16<<20, padding)
		assertOK(t, server.Post("/v1/patch", padding+copyA))
		if status, err := readReply(t, stalled); status != http.StatusServiceUnavailable {
			t.Errorf("the stalled client got %d, %v", status, err)
		}
	})
}

func TestAStalledReaderGivesWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, start := listen(t)
		stalled := start(len(largeReply), largeReply)
		assertOK(t, server.Post("/v1/patch", padding+copyA))
		if status, err := readReply(t, stalled); err == nil {
			t.Errorf("the stalled client still got a whole reply, with status %d", status)
		}
	})
}

func TestASlowReaderIsServedWhileThereIsRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, start := listen(t)
		slow := start(len(largeReply), largeReply)
		time.Sleep(20 * time.Second)
		assertOK(t, server.Post("/v1/patch", copyA))
		if status, err := readReply(t, slow); status != http.StatusOK || err != nil {
			t.Errorf("got %d, %v", status, err)
		}
	})
}

func TestLargeRequestsShutOutOnlyEachOther(t *testing.T) {
	for name, weighty := range map[string]string{
		"a long body":  padding + copyA,
		"dense JSON":   `{"spec": [], "target": [` + strings.Repeat("0,", 10_000) + `0]}`,
		"dense YAML":   "spec: []\ntarget: [" + strings.Repeat("0,", 10_000) + "]",
		"a long reply": largeReply,
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				server, start := listen(t)
				steady := start(6*len(padding)+len(copyA), padding)
				go func() {
					for range 5 {
						time.Sleep(time.Second)
						fmt.Fprint(steady, padding)
					}
					fmt.Fprint(steady, copyA)
				}()
				assertProblem(t, server.Post("/v1/patch", weighty), 503, "overloaded", "--max-in-flight-bytes")
				assertOK(t, server.Post("/v1/patch", copyA))
				if status, err := readReply(t, steady); status != http.StatusOK {
					t.Errorf("the steady client got %d, %v", status, err)
				}
				assertOK(t, server.Post("/v1/patch", weighty))
			})
		})
	}
}

// Indentation makes this small request's reply a megabyte of YAML.
var deepList = `{"spec": [], "target": ` + strings.Repeat(`{"a":`, 200) + "[" + strings.Repeat("0,", 3000) + "0]" + strings.Repeat("}", 201)

func TestALargeYAMLReplyIsHeavyWork(t *testing.T) {
	server := newServer(t)
	asJSON, asYAML := server.Post("/v1/patch", deepList), server.Post("/v1/patch", deepList, "Accept", "application/yaml")
	if !document.Equal(parseReply(t, "/v1/patch", asYAML), parseReply(t, "/v1/patch", asJSON)) || asYAML.Body.Len() < 1<<20 {
		t.Errorf("got %d bytes: %.200s", asYAML.Body.Len(), asYAML.Body)
	}

	// A client that has left is given no turn.
	left, cancel := context.WithCancel(t.Context())
	cancel()
	for accept, want := range map[string]int{"application/json": 200, "application/yaml": 499} {
		request := httptest.NewRequestWithContext(left, http.MethodPost, "/v1/patch", strings.NewReader(deepList))
		request.Header.Set("Accept", accept)
		reply := httptest.NewRecorder()
		server.ServeHTTP(reply, request)
		if reply.Code != want {
			t.Errorf("%s: got %d, want %d", accept, reply.Code, want)
		}
	}
}

// This would run until --max-duration.
var endlessRun = `{"source": {"v": 1}, "target": [` + strings.Repeat("0,", 50_000) + `0], "spec": [` +
	strings.Repeat(`{"fromFieldPath": "v", "toFieldPath": "[*]"},`, 10_000) + `{"fromFieldPath": "v", "toFieldPath": "[0]"}]}`

func TestARunEndsWhenItsConnectionCloses(t *testing.T) {
	for encoding, body := range map[string]string{"identity": endlessRun, "gzip": gzipped(endlessRun)} {
		server, log, _ := newWatchedServer(t)
		started := make(chan struct{})
		socket := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			close(started)
			server.ServeHTTP(w, r)
		}))
		connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", socket.Listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		const head = "POST /v1/patch?trace=none HTTP/1.1\r\nHost: a\r\nContent-Encoding: %s\r\nContent-Length: %d\r\n\r\n%s"
		fmt.Fprintf(connection, head, encoding, len(body), body)
		<-started
		connection.Close()
		socket.Close() // waits for the request to end
		assertHolds(t, log(), `"status":499`)
	}
}
