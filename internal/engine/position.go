package engine

import (
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// position is where the target of an execution lies. Steps spell their paths from that target, and the trace
// spells them from the root.
type position struct {
	root   *Document     // the whole target, or the document inside a string
	prefix document.Path // from the root to the execution's target
	within document.Path // of the string that holds the root, going on through any outer string; nil if there is none
}

// whole returns a path of the execution's target as it is from the outermost document.
func (p *position) whole(path document.Path) document.Path {
	return slices.Concat(p.within, p.prefix, path)
}

// fromRoot returns a path of the execution's target as it is from the root. Callers must not change it.
func (p *position) fromRoot(path document.Path) document.Path {
	if len(p.prefix) == 0 {
		return path
	}
	return slices.Concat(p.prefix, path)
}

// spell returns the text of a field path as it is from the root.
func (p *position) spell(path string) string {
	return fieldpath.Join(p.spellPrefix(), path)
}

func (p *position) spellPrefix() string {
	return hideKeys(p.root.draft.Peek(), p.prefix, p.prefix.String())
}

// name returns what a message calls the document that a step's paths start at.
func (p *position) name(role trace.Role) string {
	switch {
	case role != trace.Target || p.isWholeTarget():
		return "the " + role.String()
	case len(p.prefix) == 0:
		return fmt.Sprintf("the document within %.200s", p.within)
	default:
		return fmt.Sprintf("the object at %.200s", hideKeys(p.root.draft.Peek(), p.prefix, p.whole(nil).String()))
	}
}

func (p *position) isWholeTarget() bool { return len(p.prefix) == 0 && len(p.within) == 0 }

func (p *position) placeRead(read *trace.Read) {
	if read.Document != trace.Target || p.isWholeTarget() {
		return
	}
	read.Within = p.within.String()
	read.Path = p.spell(read.Path)
	if !read.Found() {
		read.MissingAt = p.spell(read.MissingAt)
	}
}

func (p *position) placeWrite(write *trace.Write) {
	if write.Document != trace.Target || p.isWholeTarget() {
		return
	}
	write.Within = p.within.String()
	write.Text = p.spell(write.Text)
	write.Path = p.whole(write.Path)
}
