package edit

import (
	"cmp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// copiesScalar reports whether a scalar is to be written as it was read. A bare string takes the quotes of its
// place, where that changes nothing for any reader.
func (w *writer) copiesScalar(v document.Value, t *written, quoting yaml.Style, inFlow bool) bool {
	isOneToken := t.token != "" && !strings.Contains(t.token, "\n")
	w.isIntricate = w.isIntricate || t.hasToken && (!isOneToken || t.tag != "")
	switch {
	case !t.hasToken:
		return false
	case !isOneToken:
		return !inFlow && !w.cautious
	case t.style != yaml.Plain || v.Kind() != document.String:
		return true
	default:
		takesQuotes := isQuoted(quoting) && t.tag == "" && !t.needsBareness()
		return standsBare(t.token, inFlow) && !takesQuotes
	}
}

// standsBare reports whether a text that needed no quotes where it was read needs none here.
func standsBare(token string, inFlow bool) bool {
	if inFlow && (token[0] == ':' || strings.ContainsAny(token, flowIndicators)) {
		return false
	}
	return token != "-" && !strings.HasSuffix(token, ":") && !strings.HasPrefix(token, "---") && !strings.HasPrefix(token, "...")
}

const flowIndicators = ",[]{}?"

// newScalar spells a value on one line of YAML, with the quoting that is asked for if that can hold it.
func newScalar(v document.Value, quoting yaml.Style, inFlow bool) string {
	switch {
	case v.Origin() != nil && v.Origin().Spelling != "":
		return v.Spelling()
	case v.IsNumber():
		return yaml.SpellNumber(v.Text())
	case v.Kind() != document.String:
		return v.Text()
	default:
		return newString(v.Str(), quoting, inFlow)
	}
}

func newString(s string, quoting yaml.Style, inFlow bool) string {
	switch {
	case isQuoted(quoting):
		return quote(s, quoting)
	case inFlow && strings.ContainsAny(s, flowIndicators):
		return yaml.Quote(s)
	default:
		return yaml.Spell(s)
	}
}

// customTag is the tag for a scalar that is spelt afresh. YAML's own tags are part of a spelling, and go with it.
func customTag(v document.Value, t *written) string {
	if v.Tag() == "" {
		return ""
	}
	return cmp.Or(t.tag, v.Tag())
}

// key spells the key of a member, as it was read if it has not changed.
func (w *writer) key(p part, quoting yaml.Style, inFlow bool) string {
	if read := p.place.key; read != "" && p.place.name == p.key {
		isInQuotes := read[0] == '"' || read[0] == '\''
		if isInQuotes || standsBare(read, inFlow) && (quoting == yaml.Plain || read != p.key) {
			w.isIntricate = w.isIntricate || !isWord(read)
			return read
		}
	}
	return w.newKey(p.key, quoting, inFlow)
}

func (w *writer) newKey(key string, quoting yaml.Style, inFlow bool) string {
	if w.isJSON {
		var room [64]byte
		return string(document.AppendQuoted(room[:0], key))
	}
	return newString(key, quoting, inFlow)
}

// staysBare reports whether a new string needs no quotes in the place of a node, though it would elsewhere: after a tag
// that says what it is, or as a date where its author left a date bare.
func staysBare(n *yaml.Node, s string, keepsTag bool) bool {
	return n.Style == yaml.Plain && isWord(s) && (keepsTag || n.Tag() == "" && isDate(n.Text) && isDate(s))
}

// gainsQuotes reports whether a string is asked for where the same text stands bare, and is no string to some reader.
func (e *editor) gainsQuotes(n *yaml.Node, v document.Value) bool {
	isBare := n.Style == yaml.Plain && n.Tag() == "" && v.Kind() == document.String
	return isBare && isWord(strings.ReplaceAll(n.Text, ",", "")) && yaml.Spell(n.Text) != n.Text && !e.written(v).needsBareness()
}

func isDate(s string) bool {
	_, err := time.Parse(time.DateOnly, s[:min(len(s), len(time.DateOnly))])
	return err == nil
}

// isWord reports whether a text can stand unquoted anywhere, whatever type it would then have.
func isWord(s string) bool {
	const alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	return s != "" && strings.Trim(s, alphanumeric+".:+-_") == "" && strings.Trim(s, ".:-") == s
}

// quote returns a string in the quotes of a style, or in double ones if single ones cannot hold it.
func quote(s string, style yaml.Style) string {
	if style == yaml.SingleQuoted && isPrintable(s, "\t") {
		return "'" + strings.ReplaceAll(s, "'", "''") + "'"
	}
	return yaml.Quote(s)
}

// isPrintable reports whether a text needs no escapes, given that it may hold the characters in also.
func isPrintable(s, also string) bool {
	return utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.IsGraphic(r) && r != zeroWidthJoiner && !strings.ContainsRune(also, r)
	})
}

const zeroWidthJoiner = '\u200d' // in emoji
