//go:build e2e

package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// server is a running cmd/server.
type server struct {
	URL     string
	process *exec.Cmd
	ended   chan struct{} // is closed once the log is complete

	mutex sync.Mutex
	lines []string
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
	command.Dir = filepath.Join("..", folder)
	command.Stdout = &stdout
	command.Stderr = &stderr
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
	command := exec.Command(program, append(args, "--addr", "127.0.0.1:0")...)
	command.Env = append(os.Environ(), env...)
	s := watch(t, command)
	var listening struct{ URL string }
	if err := json.Unmarshal([]byte(s.awaitLog(t, `"msg":"listening"`, 1)), &listening); err != nil {
		t.Fatal(err)
	}
	s.URL = listening.URL
	return s
}

// watch starts a command, keeps its log, and ends it with the test.
func watch(t *testing.T, command *exec.Cmd) *server {
	t.Helper()
	s := &server{process: command, ended: make(chan struct{})}
	stderr, err := command.StderrPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Process.Kill() })
	go func() {
		defer close(s.ended)
		for lines := bufio.NewScanner(stderr); lines.Scan(); {
			s.mutex.Lock()
			s.lines = append(s.lines, lines.Text())
			s.mutex.Unlock()
		}
	}()
	return s
}

func (s *server) log() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return strings.Join(s.lines, "\n")
}

// awaitLog returns the nth line, counted from 1, that holds a text.
func (s *server) awaitLog(t *testing.T, text string, nth int) string {
	t.Helper()
	line := regexp.MustCompile(".*" + regexp.QuoteMeta(text) + ".*")
	giveUp := time.After(time.Minute)
	for over := false; !over; {
		select {
		case <-time.After(10 * time.Millisecond):
		case <-s.ended:
			over = true
		case <-giveUp:
			over = true
		}
		if found := line.FindAllString(s.log(), nth); len(found) == nth {
			return found[nth-1]
		}
	}
	t.Fatalf("the log does not have %s %d times:\n%s", text, nth, s.log())
	return ""
}

func (s *server) signal(t *testing.T, signal os.Signal) {
	t.Helper()
	if err := s.process.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
}

// terminate sends SIGTERM, checks that the server exits 0, and returns its log.
func (s *server) terminate(t *testing.T) string {
	t.Helper()
	s.signal(t, syscall.SIGTERM)
	select {
	case <-s.ended:
		log := s.log()
		if err := s.process.Wait(); err != nil {
			t.Fatalf("after SIGTERM: %v\n%s", err, log)
		}
		return log
	case <-time.After(time.Minute):
		t.Fatal("the server did not stop")
		return ""
	}
}
