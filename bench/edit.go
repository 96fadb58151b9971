package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// editing measures `patchbay patch` as a whole process, beside yq doing the same.
type editing struct {
	Patchbay string `required:"" type:"existingfile" help:"The built command."`
	Yq       string `default:"yq" help:"Mike Farah's yq. Its column is empty if it is not there."`
}

const deployment = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop-%[1]d
  labels:
    app: shop-%[1]d
spec:
  replicas: 1 # until the sale
  selector:
    matchLabels:
      app: shop-%[1]d
  template:
    metadata:
      labels:
        app: shop-%[1]d
    spec:
      containers:
        - name: shop
          image: registry.example.org/shop:1.9.3
          ports:
            - containerPort: 8080
          env:
            - name: SHARD
              value: "%[1]d"
          resources:
            requests: {cpu: 100m, memory: 128Mi}
`

func (e *editing) Run() error {
	folder, err := os.MkdirTemp("", "patchbay-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)

	fmt.Println("| set one field in | Patchbay ms | its CPU ms | yq ms | its CPU ms | time ÷ yq | CPU ÷ yq |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|")
	if err := e.row("one Deployment", filepath.Join(folder, "one.yaml"), 1, 51); err != nil {
		return err
	}
	return e.row("a stream of 5,000", filepath.Join(folder, "many.yaml"), 5000, 5)
}

func (e *editing) row(name, file string, documents, rounds int) error {
	texts := make([]string, documents)
	for i := range texts {
		texts[i] = fmt.Sprintf(deployment, i)
	}
	if err := os.WriteFile(file, []byte(strings.Join(texts, "---\n")), 0o600); err != nil {
		return err
	}

	commands := [][]string{{e.Patchbay, "patch", "--target", file, "--set", "spec.replicas=3"}}
	if version, _ := exec.Command(e.Yq, "--version").Output(); bytes.Contains(version, []byte("mikefarah")) {
		commands = append(commands, []string{e.Yq, ".spec.replicas = 3", file})
	}
	runs := make([]processRuns, len(commands))
	for range rounds {
		for i, command := range commands {
			if err := runs[i].add(command, documents); err != nil {
				return err
			}
		}
	}

	wall, cpu := runs[0].medians()
	fmt.Printf("| %s | %.0f | %.0f |", name, ratio(wall, time.Millisecond), ratio(cpu, time.Millisecond))
	if len(runs) == 1 {
		fmt.Println(" | | | |")
		return nil
	}
	yqWall, yqCPU := runs[1].medians()
	fmt.Printf(" %.0f | %.0f | **%.2f** | **%.2f** |\n",
		ratio(yqWall, time.Millisecond), ratio(yqCPU, time.Millisecond), ratio(wall, yqWall), ratio(cpu, yqCPU))
	return nil
}

// processRuns are the times of one command.
type processRuns struct {
	wall, cpu []time.Duration
}

func (r *processRuns) add(arguments []string, wantedChanges int) error {
	command := exec.Command(arguments[0], arguments[1:]...)
	began := time.Now()
	output, err := command.Output()
	if err != nil {
		return fmt.Errorf("%s: %w", arguments[0], err)
	}
	r.wall = append(r.wall, time.Since(began))
	r.cpu = append(r.cpu, command.ProcessState.UserTime()+command.ProcessState.SystemTime())
	if changes := bytes.Count(output, []byte("replicas: 3")); changes != wantedChanges {
		return fmt.Errorf("%s changed %d documents, not %d", arguments[0], changes, wantedChanges)
	}
	return nil
}

func (r *processRuns) medians() (wall, cpu time.Duration) {
	slices.Sort(r.wall)
	slices.Sort(r.cpu)
	return r.wall[len(r.wall)/2], r.cpu[len(r.cpu)/2]
}
