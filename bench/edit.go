package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/patchbay-dev/patchbay/bench/workload"
)

// editing measures `patchbay patch` as a whole process, beside yq or jq doing the same.
type editing struct {
	Patchbay string `required:"" type:"existingfile" help:"The built command."`
	Yq       string `default:"yq" help:"Mike Farah's yq."`
	Jq       string `default:"jq"`
	Only     string `help:"Only the rows whose name holds this text."`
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

// editJob is one row. Its file is head and then each document, and its output must hold proof once for each.
type editJob struct {
	name, file, head  string
	document          func(n int) string
	documents, rounds int
	flags             []string // Patchbay's
	peer              peerCommand
	proof             string
}

// peerCommand is a program, a text that its version holds, and its arguments before the file.
type peerCommand struct {
	program, version string
	arguments        []string
}

func (p peerCommand) checkInstalled() error {
	version, _ := exec.Command(p.program, "--version").Output()
	if !bytes.Contains(version, []byte(p.version)) {
		return errors.New("not run: it is not installed")
	}
	return nil
}

func (e *editing) jobs() []editJob {
	yq := func(expression string) peerCommand { return peerCommand{e.Yq, "mikefarah", []string{expression}} }
	stream := editJob{
		file:     "deployments.yaml",
		document: func(n int) string { return "---\n" + fmt.Sprintf(deployment, n) },
		flags:    []string{"--set", "spec.replicas=3"},
		peer:     yq(".spec.replicas = 3"),
		proof:    "replicas: 3",
	}
	list := stream
	list.head = "apiVersion: v1\nkind: List\nitems:\n"
	list.document = func(n int) string {
		return "- " + strings.ReplaceAll(strings.TrimSpace(fmt.Sprintf(deployment, n)), "\n", "\n  ") + "\n"
	}
	list.peer = yq(".items[].spec.replicas = 3")
	lines := editJob{
		file:     "shipments.jsonl",
		document: func(n int) string { return workload.Shipment(n) + "\n" },
		flags:    []string{"--rename", "carrier=shipper", "--unset", "debug", "--set", "state=sent"},
		peer:     peerCommand{e.Jq, "jq-", []string{"-c", `.shipper = .carrier | del(.carrier, .debug) | .state = "sent"`}},
		proof:    `"state":"sent"`,
	}
	return []editJob{
		stream.sized("one Deployment", 1, 51),
		stream.sized("5,000 Deployments", 5000, 5),
		list.sized("a List of 53,000", 53_000, 1),
		lines.sized("50,000 JSON lines", 50_000, 5),
		lines.sized("500,000 JSON lines", 500_000, 1),
	}
}

func (j editJob) sized(name string, documents, rounds int) editJob {
	j.name = name
	j.documents = documents
	j.rounds = rounds
	return j
}

func (e *editing) Run() error {
	folder, err := os.MkdirTemp("", "patchbay-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)

	fmt.Println("| input | MB | Patchbay ms | its CPU ms | its peak MB | peer | its ms | its CPU ms | its peak MB | CPU ÷ peer |")
	fmt.Println("|---|--:|--:|--:|--:|---|--:|--:|--:|--:|")
	for _, job := range e.jobs() {
		if strings.Contains(job.name, e.Only) {
			err = errors.Join(err, e.row(job, filepath.Join(folder, job.file)))
		}
	}
	return err
}

func (e *editing) row(job editJob, file string) error {
	text := []byte(job.head)
	for n := range job.documents {
		text = append(text, job.document(n)...)
	}
	if err := os.WriteFile(file, text, 0o600); err != nil {
		return err
	}

	own := slices.Concat([]string{e.Patchbay, "patch", "--target", file}, job.flags)
	peer := slices.Concat([]string{job.peer.program}, job.peer.arguments, []string{file})
	peerErr := job.peer.checkInstalled()
	var ours, theirs []processCost
	for range job.rounds {
		cost, err := job.run(own)
		if err != nil {
			return fmt.Errorf("%s: %w", job.name, err)
		}
		ours = append(ours, cost)
		if peerErr == nil {
			cost, peerErr = job.run(peer)
			theirs = append(theirs, cost)
		}
	}

	cpu := func(c processCost) time.Duration { return c.cpu }
	ourCost := median(ours, cpu)
	fmt.Printf("| %s | %.1f | %s | %s |", job.name, float64(len(text))/1e6, ourCost, filepath.Base(job.peer.program))
	if peerErr != nil {
		fmt.Printf(" %s | | | |\n", peerErr)
	} else {
		theirCost := median(theirs, cpu)
		fmt.Printf(" %s | **%.2f** |\n", theirCost, ratio(ourCost.cpu, theirCost.cpu))
	}
	return nil
}

func (j editJob) run(command []string) (processCost, error) {
	cost, output, err := measureProcess(command)
	if changes := bytes.Count(output, []byte(j.proof)); err == nil && changes != j.documents {
		err = fmt.Errorf("it changed %d documents", changes)
	}
	return cost, err
}
