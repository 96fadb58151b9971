// Command patchbay patches, renders and lints files, and runs as a KRM function, with no server.
package main

import (
	"os"

	"github.com/patchbay-dev/patchbay/internal/cli"
	_ "github.com/patchbay-dev/patchbay/internal/cli/lategc"
)

func main() { os.Exit(cli.OnStandardStreams().Run(os.Args[1:])) }
