package cli

import (
	"fmt"
	"time"

	"github.com/patchbay-dev/patchbay/internal/workspace"
)

const (
	progressDelay    = 500 * time.Millisecond // a short run shows nothing
	progressInterval = 100 * time.Millisecond
	eraseLine        = "\r\x1b[K"
)

// progressLine keeps one line of a terminal up to date, and erases it when a task is done.
type progressLine struct {
	stream Stream
	now    func() time.Time
	next   time.Time // when to draw again
	shown  bool
}

// newProgress returns nil unless the stream is a terminal.
func newProgress(stream Stream, now func() time.Time) workspace.Progress {
	if !stream.Terminal {
		return nil
	}
	line := &progressLine{stream: stream, now: now, next: now().Add(progressDelay)}
	return line.update
}

func (p *progressLine) update(task string, done, total int) {
	switch now := p.now(); {
	case done == total && p.shown:
		fmt.Fprint(p.stream, eraseLine)
		p.shown = false
	case done < total && now.After(p.next):
		fmt.Fprintf(p.stream, "%s%s %d of %d", eraseLine, task, done, total)
		p.shown = true
		p.next = now.Add(progressInterval)
	}
}
