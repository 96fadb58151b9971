package openapi

import (
	"net/url"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

func (p *parser) follow(at document.Path, ref string) *Node {
	fragment, isLocal := strings.CutPrefix(ref, "#")
	pointer, err := url.PathUnescape(fragment)
	tokens, isPointer := document.SplitPointer(pointer)
	if !isLocal || err != nil || !isPointer {
		p.fail(at, "$ref must point into the schema itself, as #/definitions/name does; nothing is loaded from %.200q", ref)
		return newNode()
	}
	path := p.source.PathOf(tokens)
	if !p.source.At(path).Exists() {
		p.fail(at, "$ref points to nothing in the schema")
		return newNode()
	}
	return p.parseAt(path)
}

// parseAt parses each place once, however many references lead to it.
func (p *parser) parseAt(path document.Path) *Node {
	n, seen := p.referred[path.Pointer()]
	if !seen {
		n = newNode()
		p.referred[path.Pointer()] = n
		p.fill(n, path, p.source.At(path))
	}
	return n
}
