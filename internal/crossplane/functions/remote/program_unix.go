//go:build unix

package remote

import (
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

// startGroup starts a command in a process group of its own, so that what it starts in turn, as `go run` does, can
// be stopped with it. Such a group misses the terminal's signals, so a signal to Patchbay kills it first.
func startGroup(command *exec.Cmd, exited <-chan struct{}, kill func()) error {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	signals := make(chan os.Signal, 1)
	for _, ending := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(ending) {
			signal.Notify(signals, ending)
		}
	}
	// While SIGPIPE is asked for, a closed output fails a write and does not end Patchbay. A socket raises it too.
	brokenPipes := make(chan os.Signal, 1)
	signal.Notify(brokenPipes, syscall.SIGPIPE)
	if err := command.Start(); err != nil {
		signal.Stop(signals)
		signal.Stop(brokenPipes)
		return err
	}
	go func() {
		defer signal.Stop(brokenPipes)
		select {
		case <-exited:
			signal.Stop(signals)
		case received := <-signals:
			kill()
			signal.Stop(signals)
			_ = syscall.Kill(os.Getpid(), received.(syscall.Signal)) // it takes effect once no other group is waiting for it
		}
	}()
	return nil
}

func killGroup(command *exec.Cmd) {
	_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // it fails only if the group is gone
}
