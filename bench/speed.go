package main

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/patchbay-dev/patchbay/bench/workload"
)

type speed struct {
	Server      string        `required:"" type:"existingfile" help:"The built server."`
	Bodies      string        `type:"existingdir" help:"A folder of .json request bodies, in place of the standard workloads."`
	Only        string        `help:"Only the rows whose \"workload, request\" holds this text."`
	Connections int           `default:"8"`
	Rounds      int           `default:"3"  help:"The servers take turns, and each figure is from the median round."`
	Duration    time.Duration `default:"1s" help:"Of one server's turn."`
}

func (s *speed) Run() error {
	if s.Connections < 1 || s.Rounds < 1 {
		return errNothingToMeasure
	}
	workloads, err := chooseWorkloads(s.Bodies)
	if err != nil {
		return err
	}
	variants := s.chosenVariants(workloads)
	if len(variants) == 0 {
		return fmt.Errorf("--only %q matches no row", s.Only)
	}
	fmt.Println("| workload | request | KB | floor µs | Patchbay µs | ÷ floor | req/s | p50 ms | p99 ms | conventional ÷ floor |")
	fmt.Println("|---|---|--:|--:|--:|--:|--:|--:|--:|--:|")
	for _, v := range variants {
		if err := s.row(v); err != nil {
			return err
		}
	}
	if s.Only != "" || s.Bodies != "" {
		return nil
	}
	return s.scaling()
}

func (s *speed) chosenVariants(workloads []workload.Workload) []variant {
	var chosen []variant
	for _, w := range workloads {
		for _, v := range variantsOf(w) {
			if strings.Contains(v.name+", "+v.way, s.Only) {
				chosen = append(chosen, v)
			}
		}
	}
	return chosen
}

func (s *speed) row(v variant) error {
	kinds := []string{"floor", "patchbay"}
	if v.way == "JSON" && isConventional(v.body) {
		kinds = append(kinds, "conventional")
	}
	results, err := s.measure(kinds, v)
	if err != nil {
		return err
	}
	floor, ours := results[0], results[1]
	conventional := ""
	if len(results) > 2 {
		conventional = fmt.Sprintf("%.1f", ratio(results[2].cpu, floor.cpu))
	}
	fmt.Printf("| `%s` | %s | %d | %d | %d | **%.2f** | %.0f | %.2f | %.2f | %s |\n", v.name, v.way, len(v.text())/1000,
		floor.cpu.Microseconds(), ours.cpu.Microseconds(), ratio(ours.cpu, floor.cpu), ours.perSecond,
		ratio(ours.p50, time.Millisecond), ratio(ours.p99, time.Millisecond), conventional)
	return nil
}

// measure starts a server of each kind afresh, and returns the median round of each.
func (s *speed) measure(kinds []string, v variant) ([]measurement, error) {
	var contenders []contender
	for _, kind := range kinds {
		var server *process
		var err error
		body := v.body.String() // the floor takes JSON, whatever Patchbay is sent
		if kind == "patchbay" {
			server, err = v.startServer(s.Server)
			body = v.text()
		} else {
			server, err = startOwn(kind)
		}
		if err != nil {
			return nil, err
		}
		defer server.stop()
		e, err := record(server.url+v.path, body, http.StatusOK)
		if err != nil {
			return nil, err
		}
		contenders = append(contenders, contender{server, e.sender})
	}
	return takeTurns(contenders, s.Connections, s.Rounds, s.Duration)
}

// scaling reports memory, and how cost grows with the size of the target.
func (s *speed) scaling() error {
	const manyConnections = 64
	server, err := start(s.Server)
	if err != nil {
		return err
	}
	defer server.stop()
	idle := server.megabytes(resident)
	typical := asJSON(workload.PatchTypical())
	e, err := record(server.url+typical.path, typical.text(), http.StatusOK)
	if err != nil {
		return err
	}
	if _, err := drive(server, manyConnections, s.Duration*time.Duration(s.Rounds), e.sender); err != nil {
		return err
	}
	fmt.Printf("\nResident memory: %d MB idle, and at most %d MB with %d connections on `patch-typical`.\n",
		idle, server.megabytes(peakResident), manyConnections)
	few := *s
	few.Connections = 2 // eight bodies of 10 MB are more than the server admits at once
	var cpu []time.Duration
	for _, size := range []int{1 << 20, 10 << 20} {
		results, err := few.measure([]string{"patchbay"}, asJSON(workload.PatchLarge(size)))
		if err != nil {
			return err
		}
		cpu = append(cpu, results[0].cpu)
	}
	fmt.Printf("A 10 MB target costs %.1f times a 1 MB one.\n", ratio(cpu[1], cpu[0]))
	return nil
}

func ratio(a, b time.Duration) float64 { return float64(a) / float64(b) }
