package secret

import (
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
)

// pathRule is what is left of a field path. One that misses only by its form still hides what it must have meant:
// c.key or c.0.key on a list, and a dotted key without brackets.
type pathRule []fieldpath.Segment

func (r pathRule) IsSecret() bool { return len(r) == 0 }

func (r pathRule) Below(segment document.Segment, child document.Value) Rule {
	first := &r[0]
	switch selector := first.Selector; {
	case selector != nil:
		if segment.IsIndex() && (selector.FieldOf(child).Text() == selector.Text || selector.MayHaveMeant(child)) {
			return r[1:]
		}
		return nil
	case first.Wildcard || first.Segment == segment:
		return r[1:]
	case first.IsIndex():
		return nil
	case segment.IsIndex():
		return r.belowItem(segment.Index)
	default:
		return r.belowDottedKey(segment.Key)
	}
}

// belowItem is for a path that has a key where the document has a list.
func (r pathRule) belowItem(index int) Rule {
	switch meant, err := strconv.Atoi(r[0].Key); {
	case err != nil:
		return r
	case meant == index:
		return r[1:]
	default:
		return nil
	}
}

func (r pathRule) belowDottedKey(key string) Rule {
	rest := r
	for part := range strings.SplitSeq(key, ".") {
		if len(rest) == 0 || rest[0].Segment != document.Key(part) {
			return nil
		}
		rest = rest[1:]
	}
	return rest
}

// inList is a rule for each item of a List, and inItems the same one level down.
type (
	inList  struct{ item Rule }
	inItems struct{ item Rule }
)

func (inList) IsSecret() bool  { return false }
func (inItems) IsSecret() bool { return false }

func (r inList) Below(segment document.Segment, _ document.Value) Rule {
	if segment.Key != "items" {
		return nil
	}
	return inItems(r)
}

func (r inItems) Below(document.Segment, document.Value) Rule { return r.item }

// rulesFor returns the rules at the root of a document. The items of a List are documents too.
func (p *Places) rulesFor(doc document.Value) []Rule {
	rules := p.For(doc).rules
	if len(rules) == 0 || !strings.HasSuffix(doc.Get("kind").Str(), "List") {
		return rules
	}
	all := make([]Rule, 0, 2*len(rules))
	for _, rule := range rules {
		all = append(all, rule, inList{rule})
	}
	return all
}
