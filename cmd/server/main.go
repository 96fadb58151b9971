// Command server runs Patchbay's HTTP service.
package main

import "github.com/patchbay-dev/patchbay/internal/daemon"

const programName = "patchbay-server"

func main() { daemon.Main(programName, parseSettings, serve) }
