package search

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

func isPlainPath(text string) bool {
	return !strings.ContainsAny(text, "*[") && !slices.Contains(strings.Split(text, "."), "")
}

// place returns the hit of a query that Creates, in a document where nothing matched. Its node is what is
// there now: a map, a list, what an alias hides, or nothing.
func (q *Query) place(root document.Value) (Hit, error) {
	var path document.Path
	v := root
	for rest := q.plainPath; rest != ""; {
		if v.IsSet() && v.Kind() != document.Object {
			return Hit{}, q.blockedBy(path, v.Kind())
		}
		key := nextKey(v, path, rest)
		v = v.Get(key)
		path = append(path, document.Key(key))
		rest = strings.TrimPrefix(rest[len(key):], ".")
	}
	return Hit{Node: Node{Value: v}, Path: path, Value: q.put.text, Comment: q.comment.text}, nil
}

// nextKey takes a key off the front of a path. It runs to the next dot, unless the parent has a longer
// key that fits, or is a map that Kubernetes allows no maps in.
func nextKey(parent document.Value, at document.Path, rest string) string {
	if holdsOnlyStrings(at) {
		return rest
	}
	longest, _, _ := strings.Cut(rest, ".")
	for key := range parent.Keys() {
		if after, fits := strings.CutPrefix(rest, key); fits && len(key) > len(longest) && (after == "" || after[0] == '.') {
			longest = key
		}
	}
	return longest
}

func holdsOnlyStrings(at document.Path) bool {
	last := len(at) - 1
	return last > 0 && at[last-1].Key == "metadata" && (at[last].Key == "labels" || at[last].Key == "annotations")
}

func (q *Query) blockedBy(at document.Path, kind document.Kind) error {
	where := "the document"
	if len(at) > 0 {
		where = at.String()
	}
	hint := ""
	if kind == document.Array {
		hint = "; name its items with [0] or [*]"
	}
	return fault.Failed("cannot write %.200s: %.200s is %s%s", q.plainPath, where, kind, hint)
}
