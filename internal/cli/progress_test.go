package cli

import (
	"strings"
	"testing"
	"time"
)

func TestProgressIsDrawnOnlyOnATerminalAndOnlyForALongTask(t *testing.T) {
	var screen strings.Builder
	if newProgress(Stream{Writer: &screen}, time.Now) != nil {
		t.Error("a pipe gets progress")
	}
	var clock time.Time
	progress := newProgress(Stream{Writer: &screen, Terminal: true}, func() time.Time { return clock })
	progress("reading", 1, 2)
	progress("reading", 2, 2)
	clock = clock.Add(time.Second)
	progress("testing", 1, 3)
	progress("testing", 2, 3)
	progress("testing", 3, 3)
	if want := eraseLine + "testing 1 of 3" + eraseLine; screen.String() != want {
		t.Errorf("got %q, want %q", screen.String(), want)
	}
}
