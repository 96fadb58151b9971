package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func specNumbered(name string, number int) string {
	const format = `{apiVersion: patchbay.dev/v1, kind: Spec, metadata: {name: %s}, target: {a: %d}, spec: [{type: Set, toFieldPath: b, value: %[2]d}]}`
	return fmt.Sprintf(format, name, number)
}

// mount gives a folder new files as the kubelet does for a ConfigMap: all at once, by the swap of a link.
func mount(t *testing.T, folder, text string) {
	t.Helper()
	version := "..version-" + rand.Text()
	err := errors.Join(
		os.Mkdir(filepath.Join(folder, version), 0o700),
		os.WriteFile(filepath.Join(folder, version, "spec.yaml"), []byte(text), 0o600),
		os.Symlink(version, filepath.Join(folder, "..next")),
		os.Rename(filepath.Join(folder, "..next"), filepath.Join(folder, "..data")))
	if err != nil {
		t.Fatal(err)
	}
	_ = os.Symlink("..data/spec.yaml", filepath.Join(folder, "spec.yaml")) // it stays from one version to the next
}

func TestReloadingSpecsUnderLoadDropsAndMixesNoRequest(t *testing.T) {
	folder := t.TempDir()
	mount(t, folder, specNumbered("s", 1))
	url := run(t, 1, "--spec-dir", folder).urls[0] + "/v1/specs/s"
	var numbers sync.Map // by revision
	ask := func() int {
		var reply struct {
			Revision string
			Target   struct{ A, B int }
		}
		response, err := http.Post(url, "application/json", strings.NewReader("{}"))
		if err == nil {
			err = json.NewDecoder(response.Body).Decode(&reply)
			response.Body.Close()
		}
		known, _ := numbers.LoadOrStore(reply.Revision, reply.Target.A)
		if err != nil || reply.Target.A == 0 || reply.Target.A != reply.Target.B || known != reply.Target.A {
			t.Errorf("got %+v, %v", reply, err)
		}
		return reply.Target.A
	}
	askUntil := func(done func(number int) bool) {
		var callers sync.WaitGroup
		giveUp := time.Now().Add(time.Minute)
		for range 2 {
			callers.Go(func() {
				for !done(ask()) && !t.Failed() {
					if time.Now().After(giveUp) {
						t.Error("the change was not seen")
					}
					time.Sleep(time.Millisecond)
				}
			})
		}
		callers.Wait()
	}

	mount(t, folder, specNumbered("s", 2))
	askUntil(func(number int) bool { return number == 2 })

	mount(t, folder, specNumbered("s", 3)+"\n---\n"+specNumbered("Not A Label", 3))
	polledTwice := time.Now().Add(2500 * time.Millisecond)
	askUntil(func(int) bool { return time.Now().After(polledTwice) })
	if number := ask(); number != 2 {
		t.Errorf("a faulty folder put Spec %d in force", number)
	}
}

func TestAFaultySpecStopsTheStartAtItsLine(t *testing.T) {
	const header = "apiVersion: patchbay.dev/v1\nkind: Spec\nmetadata: {name: s}\n"
	for text, want := range map[string]string{
		header + "spec:\n- {type: Sett}\n":                         "s.yaml:5: ",
		header + "spec: []\nschemas: {source: nothing.yaml}\n":     "s.yaml:5: cannot read",
		header + "spec: []\ndenyWrites: [/a]\n":                    "s.yaml:5: ",
		header + "spec: [\n":                                       "s.yaml:",
		header:                                                     "s.yaml:1: ",
		header + "spec: []\n---\n" + header + "spec: []\n":         "s.yaml:8: the Spec at",
		strings.Replace(header, "Spec", "Specs", 1) + "spec: []\n": "s.yaml:2: ",
	} {
		s, err := parseSettings([]string{"--addr=127.0.0.1:0", "--spec-dir", filepath.Dir(writeFile(t, "s.yaml", text))})
		if err == nil {
			stopped, stop := context.WithCancel(t.Context())
			stop()
			err = serve(stopped, s, io.Discard)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
