//go:build e2e

package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// server is a running cmd/server.
type server struct {
	URL     string
	process *exec.Cmd
	log     chan string // gets the whole log once the process has ended
}

// buildProgram builds the main package in a folder of the repository, and returns the program's path.
func buildProgram(t *testing.T, folder string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), filepath.Base(folder))
	runIn(t, folder, "go", "build", "-o", program, ".")
	return program
}

// runIn runs a command in a folder of the repository, and returns what it printed.
func runIn(t *testing.T, folder, name string, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), name, args...)
	command.Dir, command.Stdout, command.Stderr = filepath.Join("..", folder), &stdout, &stderr
	if err := command.Run(); err != nil {
		t.Fatalf("%s %v: %v\n%s%s", name, args, err, &stdout, &stderr)
	}
	return stdout.String()
}

// startServer builds the server and runs it on a free port until the test ends.
func startServer(t *testing.T, env []string, args ...string) *server {
	t.Helper()
	return startServerProgram(t, buildProgram(t, "cmd/server"), env, args...)
}

func startServerProgram(t *testing.T, program string, env []string, args ...string) *server {
	t.Helper()
	s := &server{process: exec.Command(program, append(args, "--addr", "127.0.0.1:0")...), log: make(chan string, 1)}
	s.process.Env = append(os.Environ(), env...)
	stderr, err := s.process.StderrPipe()
	if err == nil {
		err = s.process.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.process.Process.Kill() })
	log := bufio.NewReader(stderr)
	first, _ := log.ReadBytes('\n')
	var listening struct{ URL string }
	if err := json.Unmarshal(first, &listening); err != nil || listening.URL == "" {
		t.Fatalf("the server did not start: %s", first)
	}
	s.URL = listening.URL
	go func() {
		rest, _ := io.ReadAll(log)
		s.log <- string(rest)
	}()
	return s
}

// terminate sends SIGTERM, checks that the server exits 0, and returns its log.
func (s *server) terminate(t *testing.T) string {
	t.Helper()
	if err := s.process.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	select {
	case log := <-s.log:
		if err := s.process.Wait(); err != nil {
			t.Fatalf("after SIGTERM: %v\n%s", err, log)
		}
		return log
	case <-time.After(time.Minute):
		t.Fatal("the server did not stop")
		return ""
	}
}
