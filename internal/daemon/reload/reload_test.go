package reload

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"
)

// The polling, SIGHUP and TLS are tested on the server itself.

func TestAFileIsTakenOnceItIsSteadyAndGood(t *testing.T) {
	name := filepath.Join(t.TempDir(), "number")
	write := func(text string) {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("1")
	core, log := observer.New(zap.WarnLevel)
	w := &Watcher{log: zap.New(core)}
	current, err := Watch(w, func(contents [][]byte) (int, error) { return strconv.Atoi(string(contents[0])) }, name)
	if err != nil {
		t.Fatal(err)
	}
	const missing = ""
	for i, step := range []struct {
		text           string
		forced         bool
		want, warnings int
	}{
		{text: "2", want: 1},
		{text: "23", want: 1},
		{text: "23", want: 23},
		{text: "4", forced: true, want: 4},
		{text: "bad", want: 4},
		{text: "bad", want: 4, warnings: 1},
		{text: "bad", want: 4, warnings: 1},
		{text: missing, want: 4, warnings: 1},
		{text: missing, want: 4, warnings: 2},
		{text: "5", want: 4, warnings: 2},
		{text: "5", want: 5, warnings: 2},
	} {
		write(step.text)
		if step.text == missing {
			_ = os.Remove(name)
		}
		w.check(step.forced)
		if current() != step.want || log.Len() != step.warnings {
			t.Errorf("step %d: got %d and %d warnings, want %d and %d", i, current(), log.Len(), step.want, step.warnings)
		}
	}
}
