package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// process is a server that the benchmark started on a free loopback port.
type process struct {
	url     string
	command *exec.Cmd
	folder  string // of temporary files that it reads, if any
}

// start runs a program that announces its URL in a first line of JSON on stderr. The rest of its log is read and dropped.
func start(program string, args ...string) (*process, error) {
	command := exec.Command(program, append(args, "--addr", "127.0.0.1:0")...)
	stderr, err := command.StderrPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	p := &process{command: command}
	log := bufio.NewReader(stderr)
	line, _ := log.ReadBytes('\n')
	var listening struct{ URL string }
	if json.Unmarshal(line, &listening) != nil || listening.URL == "" {
		p.stop()
		return nil, fmt.Errorf("%s did not start: %s", program, line)
	}
	go io.Copy(io.Discard, log) //nolint:errcheck // it ends with the process
	p.url = listening.URL
	return p, nil
}

// startOwn runs one of this program's own servers.
func startOwn(kind string) (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return start(self, "serve", kind)
}

func (p *process) stop() {
	_ = p.command.Process.Kill()
	_ = p.command.Wait()
	_ = os.RemoveAll(p.folder)
}

func (p *process) readProc(file string) string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", p.command.Process.Pid, file)) // a dead server shows in its requests
	return string(text)
}

// cpuTime is user and system time together, over all threads.
func (p *process) cpuTime() time.Duration {
	const (
		tick      = 10 * time.Millisecond
		userField = 11 // of /proc/PID/stat, counted from 0 after the program's name; system time is next
	)
	_, afterName, _ := strings.Cut(p.readProc("stat"), ") ")
	var ticks int
	if fields := strings.Fields(afterName); len(fields) > userField+1 {
		user, _ := strconv.Atoi(fields[userField])
		system, _ := strconv.Atoi(fields[userField+1])
		ticks = user + system
	}
	return time.Duration(ticks) * tick
}

// The fields of /proc/PID/status for resident memory now, and at its peak.
const (
	resident     = "VmRSS:"
	peakResident = "VmHWM:"
)

func (p *process) megabytes(field string) int {
	_, rest, _ := strings.Cut(p.readProc("status"), field)
	var kibibytes int
	_, _ = fmt.Sscan(rest, &kibibytes)
	return kibibytes * 1024 / 1_000_000
}
