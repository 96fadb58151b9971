// Command function runs Patchbay inside Crossplane, in the place of function-patch-and-transform or
// function-go-templating.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/patchbay-dev/patchbay/internal/memory"
)

// Exit codes.
const (
	failed  = 1
	misused = 2
)

func main() {
	signal.Ignore(syscall.SIGHUP) // until there are files to read again
	s, err := parseSettings(os.Args[1:])
	if err != nil {
		exit(misused, err)
	}
	ctx, stopListening := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stopListening) // so that a second signal ends the process at once
	memory.Tune()
	if err := serve(ctx, s, os.Stderr); err != nil {
		exit(failed, err)
	}
}

func exit(code int, err error) {
	fmt.Fprintln(os.Stderr, "patchbay-function:", err)
	os.Exit(code)
}
