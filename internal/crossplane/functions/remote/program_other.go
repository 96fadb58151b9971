//go:build !unix

package remote

import "os/exec"

// startGroup just starts the command, which shares Patchbay's console and so gets its Ctrl-C.
func startGroup(command *exec.Cmd, _ <-chan struct{}, _ func()) error {
	return command.Start()
}

func killGroup(command *exec.Cmd) {
	_ = command.Process.Kill() // it fails only if the process is gone
}
