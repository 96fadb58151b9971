package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// processCost is what a command takes from its start to its exit.
type processCost struct {
	wall, cpu time.Duration
	megabytes int // at its peak
}

func (c processCost) String() string {
	return fmt.Sprintf("%d | %d | %d", c.wall.Milliseconds(), c.cpu.Milliseconds(), c.megabytes)
}

// measureProcess watches memory in /proc, since the peak that Linux reports at a child's exit includes its parent's.
func measureProcess(arguments []string) (cost processCost, output []byte, err error) {
	var printed, complaint bytes.Buffer
	command := exec.Command(arguments[0], arguments[1:]...)
	command.Stdout = &printed
	command.Stderr = &complaint
	began := time.Now()
	if err := command.Start(); err != nil {
		return cost, nil, err
	}
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	running := &process{command: command}
	for {
		select {
		case <-time.After(2 * time.Millisecond):
			cost.megabytes = max(cost.megabytes, running.megabytes(peakResident))
		case err := <-ended:
			cost.wall = time.Since(began)
			cost.cpu = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
			if err != nil {
				firstLine, _, _ := strings.Cut(complaint.String(), "\n")
				err = fmt.Errorf("failed, with %w: %s", err, firstLine)
			}
			return cost, printed.Bytes(), err
		}
	}
}
