// Command function runs Patchbay inside Crossplane, in the place of function-patch-and-transform or
// function-go-templating.
package main

import "github.com/patchbay-dev/patchbay/internal/daemon"

const programName = "patchbay-function"

func main() { daemon.Main(programName, parseSettings, serve) }
