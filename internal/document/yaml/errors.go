package yaml

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Text pasted from a web page may have these for indentation or after a colon, where YAML takes them for letters.
const noBreakSpace = "\u00a0"

const (
	noBreakSpaceCause = "a no-break space stands where a space belongs; replace it, or quote the text"
	tabCause          = "a tab is used for indentation, where YAML allows only spaces"
	missingColonCause = "could not find the ':' that ends a key, with a space after it"
	strayColonCause   = "mapping values are not allowed here; check the indentation, or quote text that holds ': '"
)

// stop ends the parse with an error, unless an earlier one has.
func (p *parser) stop(err error) {
	if p.err == nil {
		p.err = err
	}
	p.pos = len(p.text)
}

func (p *parser) syntaxError(at int, cause string) error {
	return document.SyntaxError(p.text, at, "invalid YAML: "+cause)
}

// fail ends the parse with a syntax error. Where the line shows a likelier cause than the grammar's, it names that.
func (p *parser) fail(at int, cause string) {
	if p.err != nil {
		p.stop(p.err)
		return
	}
	line := p.text[strings.LastIndexAny(p.text[:at], "\r\n")+1 : p.lineEnd(at)]
	content := strings.TrimLeft(line, " ")
	switch {
	case strings.HasPrefix(line, "```"):
		cause = "a Markdown fence is not part of the document; remove it"
	case strings.HasPrefix(line, "<<<<<<< "):
		cause = "a merge conflict is not resolved"
	case strings.HasPrefix(content, noBreakSpace), strings.Contains(content, ":"+noBreakSpace), strings.HasPrefix(content, "-"+noBreakSpace):
		cause = noBreakSpaceCause
	}
	p.stop(p.syntaxError(at, cause))
}

// failAfterValue refuses the token at pos, which follows a complete value and belongs to no collection.
func (p *parser) failAfterValue(startsLine bool) {
	switch {
	case startsLine:
		p.fail(p.pos, "this line does not fit the list or mapping above it; check its indentation")
	case p.atIndicator(':'):
		p.fail(p.pos, strayColonCause)
	default:
		p.fail(p.pos, "more text follows a complete value; quote the whole of it")
	}
}

// failInFlow refuses the token at pos, inside the bracket at open. If the token stands where the enclosing block
// goes on, the fault is more likely the bracket's.
func (p *parser) failInFlow(open, indent int, cause string) {
	line := p.text[p.lineStart:]
	lineIndent := len(line) - len(strings.TrimLeft(line, " "))
	if p.atDocumentEnd() || p.lineStart > open && lineIndent <= indent {
		p.fail(open, "the "+p.text[open:open+1]+" that opens here is not closed")
		return
	}
	p.fail(p.pos, cause)
}
