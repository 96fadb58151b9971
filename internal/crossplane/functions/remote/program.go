package remote

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os/exec"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/credentials/insecure"
)

// execPrefix marks an address as a command to start.
const execPrefix = "exec:"

const (
	startPollInterval = 5 * time.Millisecond
	// A program that has died is known to have done so a moment after its connection breaks.
	exitGrace       = 100 * time.Millisecond
	keptOutputBytes = 2 << 10
)

// program is a function that Patchbay has started.
type program struct {
	*client
	command *exec.Cmd
	output  tail
	exited  chan struct{} // closed when the process has ended
	cleanUp func()        // may be nil
}

// start runs a command as a function on a loopback port, and waits until it listens. No shell reads the command.
func (f Flags) start(command string) (*program, error) {
	words := strings.Fields(command)
	if len(words) == 0 {
		return nil, errors.New("exec: must be followed by a command")
	}
	p, err := f.newProgram()
	if err != nil {
		return nil, err
	}
	return p, p.run(f.Timeout, words[0], append(words[1:], "--insecure", "--address", p.address)...)
}

func (f Flags) newProgram() (*program, error) {
	address, err := freeAddress()
	if err != nil {
		return nil, err
	}
	p := &program{exited: make(chan struct{})}
	p.client, err = f.newClient(address, "passthrough:///"+address, insecure.NewCredentials())
	return p, err
}

func (p *program) run(patience time.Duration, name string, args ...string) error {
	p.command = exec.Command(name, args...) //nolint:gosec,noctx // the user's own flag; stop ends it
	p.command.Stdout = &p.output
	p.command.Stderr = &p.output
	p.command.WaitDelay = exitGrace
	if err := startGroup(p.command, p.exited, p.kill); err != nil {
		p.close()
		return err
	}
	go func() {
		_ = p.command.Wait() // ProcessState has the outcome
		close(p.exited)
	}()
	err := p.awaitListening(patience)
	if err != nil {
		p.stop()
	}
	return err
}

func freeAddress() (string, error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// awaitListening waits for gRPC's handshake, since Docker accepts a connection before the container listens.
func (p *program) awaitListening(patience time.Duration) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	for p.connection.GetState() != connectivity.Ready {
		p.connection.Connect()
		p.connection.ResetConnectBackoff()
		select {
		case <-p.exited:
			return fmt.Errorf("the program ended before it listened (%s): %s", p.command.ProcessState, p.output.String())
		case <-ctx.Done():
			return fmt.Errorf("the program did not listen on its --address in %s (--function-timeout)", patience)
		case <-time.After(startPollInterval):
		}
	}
	return nil
}

func (p *program) send(ctx context.Context, call exchange) ([]byte, error) {
	reply, err := p.client.send(ctx, call)
	if err == nil {
		return reply, nil
	}
	select {
	case <-p.exited:
		return nil, failure("has ended (%s)", p.command.ProcessState).WithDetail(p.output.String())
	case <-time.After(exitGrace):
		return nil, err
	}
}

func (p *program) stop() {
	p.close()
	p.kill()
	<-p.exited
}

func (p *program) kill() {
	killGroup(p.command)
	if p.cleanUp != nil {
		p.cleanUp()
	}
}

// tail keeps the end of what is written to it.
type tail struct {
	mutex sync.Mutex
	text  []byte
}

func (t *tail) Write(text []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.text = append(t.text, text...)
	t.text = t.text[max(len(t.text)-keptOutputBytes, 0):]
	return len(text), nil
}

// String returns the text as one line.
func (t *tail) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return strings.Join(strings.Fields(string(t.text)), " ")
}
