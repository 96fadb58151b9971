// Command server runs Patchbay's HTTP service.
package main

import (
	"context"
	"io"
	"runtime"

	"github.com/patchbay-dev/patchbay/internal/daemon"
)

const programName = "patchbay-server"

func main() {
	daemon.Main(programName, parseSettings, func(ctx context.Context, s *settings, log io.Writer) error {
		if s.PprofAddr == "" {
			runtime.MemProfileRate = 0 // nobody could ask for the samples
		}
		return serve(ctx, s, log)
	})
}
