package main

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// serve runs one of the servers that Patchbay is measured against, in a process of its own.
type serve struct {
	Kind string `arg:"" enum:"floor,conventional"`
	Addr string `required:""`
}

func (s *serve) Run() (err error) {
	var handler http.Handler = http.HandlerFunc(floor)
	if s.Kind == "conventional" {
		if handler, err = newConventional(); err != nil {
			return err
		}
	}
	listener, err := net.Listen("tcp", s.Addr)
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "{\"url\": \"http://%s\"}\n", listener.Addr())
	return http.Serve(listener, handler)
}

// floor is the least that any service must do: it reads the body into a buffer of its size, checks it once,
// and sends it back.
func floor(w http.ResponseWriter, r *http.Request) {
	body := make([]byte, max(r.ContentLength, 0))
	_, err := io.ReadFull(r.Body, body)
	if err == nil {
		_, err = jsontext.NewDecoder(bytes.NewBuffer(body)).ReadValue()
	}
	if err != nil {
		http.Error(w, "not JSON", http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body)
}
