package main

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/patchbay-dev/patchbay/bench/workload"
)

// stall is clients that send part of a request, or all of it, and then neither send nor read.
type stall struct {
	name          string
	sockets       int
	contentLength int
	body          string // as much of it as is sent
}

func stalls() []stall {
	return []stall{
		{"4 sockets that declare 16 MiB and send a byte", 4, 16 << 20, "{"},
		{"4 sockets that declare 16 MiB and send half", 4, 16 << 20, strings.Repeat(" ", 8<<20)},
		{"3 sockets that never read a reply of 30 MB", 3, len(requestForHugeReply), requestForHugeReply},
	}
}

// stall checks that the stalled clients do not keep out a request that is large enough to count against the bytes in flight.
func (s *soak) stall(stalled stall) error {
	const settling = time.Second
	server, err := start(s.Server)
	if err != nil {
		return err
	}
	defer server.stop()
	large, err := record(server.url+"/v1/patch", asJSON(workload.PatchLarge(1<<20)).text(), http.StatusOK)
	if err != nil {
		return err
	}
	for range stalled.sockets {
		socket, err := net.Dial("tcp", strings.TrimPrefix(server.url, "http://"))
		if err != nil {
			return err
		}
		defer socket.Close()
		const head = "POST /v1/patch?trace=none HTTP/1.1\r\nHost: patchbay\r\nContent-Length: %d\r\n\r\n%s"
		if _, err := fmt.Fprintf(socket, head, stalled.contentLength, stalled.body); err != nil {
			return err
		}
	}
	time.Sleep(settling)
	m, err := drive(server, 1, s.Flood/3, large.sender)
	fmt.Printf("%s: beside them, %d requests of 1 MB, the slowest in %s; at most %d MB resident\n",
		stalled.name, m.requests, m.slowest.Round(time.Millisecond), server.megabytes(peakResident))
	return errors.Join(err, checkMemory(server, mostMegabytes))
}
