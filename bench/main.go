// Command bench measures a built server over loopback. It reads /proc, so it runs on Linux.
// docs/performance.md has the method.
package main

import "github.com/alecthomas/kong"

type commands struct {
	Speed    speed        `cmd:"" help:"Measure CPU time for each request, beside a floor and a conventional server."`
	Edit     editing      `cmd:"" help:"Measure patchbay patch as a whole process, beside yq and jq."`
	Library  library      `cmd:"" help:"Measure the Go package beside evanphx/json-patch and wI2L/jsondiff."`
	Soak     soak         `cmd:"" help:"Send mixed requests for minutes and then a flood of large ones, and watch memory."`
	Function function     `cmd:"" help:"Measure the CPU time of the composition function for each call, beside the functions that it replaces."`
	Project  wholeProject `cmd:"" help:"Time lint, test and diff on a generated project."`
	Save     save         `cmd:"" help:"Write the standard workloads to a folder."`
	Serve    serve        `cmd:"" hidden:""`
}

func main() {
	command := kong.Parse(new(commands))
	command.FatalIfErrorf(command.Run())
}
