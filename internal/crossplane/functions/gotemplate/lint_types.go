package gotemplate

import (
	"math"
	"regexp"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

var typeLinePattern = regexp.MustCompile(`^( *)(apiVersion|kind): *["']?([\w./-]+)["']? *(#.*)?\r?$`)

// mentionTypes tells lint of the types that the template spells out.
func (p *program) mentionTypes(shapes pipeline.Shapes) {
	for _, source := range p.parts {
		for _, mention := range source.types() {
			if !strings.HasSuffix(object.Group(mention.APIVersion.Name), ".fn.crossplane.io") { // these only talk to the function
				shapes.Composes(mention)
			}
		}
	}
}

// typeLine is a line of a template that gives an apiVersion or a kind. It is the zero value for any other line.
type typeLine struct {
	indent int
	key    string
	value  pipeline.Mention
}

func (p part) parseTypeLine(line string, number int) typeLine {
	if !strings.Contains(line, "apiVersion:") && !strings.Contains(line, "kind:") {
		return typeLine{}
	}
	match := typeLinePattern.FindStringSubmatch(line)
	if match == nil {
		return typeLine{}
	}
	return typeLine{indent: len(match[1]), key: match[2], value: pipeline.Mention{Name: match[3], Pointer: p.pointer, File: p.file, Line: number}}
}

// pairedWith returns the type that two lines give together, in either order.
func (a typeLine) pairedWith(b typeLine) (pipeline.TypeMention, bool) {
	if a.key == "kind" {
		a, b = b, a
	}
	isPair := a.key == "apiVersion" && b.key == "kind" && a.indent == b.indent
	return pipeline.TypeMention{APIVersion: a.value, Kind: b.value}, isPair
}

// types finds each apiVersion and kind on neighbouring lines. It leaves out a pair that is indented further than
// an earlier one, since that is a reference or a manifest inside a resource.
func (p part) types() []pipeline.TypeMention {
	var found []pipeline.TypeMention
	var previous typeLine
	topLevel := math.MaxInt
	number := 0
	for line := range strings.SplitSeq(p.text, "\n") {
		number++
		current := p.parseTypeLine(line, number)
		if mention, isPair := previous.pairedWith(current); isPair && current.indent <= topLevel {
			topLevel = current.indent
			found = append(found, mention)
			current = typeLine{} // a line belongs to one pair only
		}
		previous = current
	}
	return found
}
