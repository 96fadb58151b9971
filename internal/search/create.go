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

// Place returns the hit of a query that Creates, in a document where Find had none. Its node is what is
// there now: a map, a list, or nothing.
func (q *Query) Place(root document.Value) (Hit[document.Value], error) {
	hit := Hit[document.Value]{Node: root, Value: q.put.text, Comment: q.comment.text}
	for rest := q.plainPath; rest != ""; {
		if hit.Node.IsSet() && hit.Node.Kind() != document.Object {
			return hit, q.obstacle(hit.Path, hit.Node.Kind())
		}
		key := nextKey(hit.Node, hit.Path, rest)
		hit.Node, hit.Path = hit.Node.Get(key), append(hit.Path, document.Key(key))
		rest = strings.TrimPrefix(rest[len(key):], ".")
	}
	return hit, nil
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

func (q *Query) obstacle(at document.Path, kind document.Kind) error {
	where, hint := "the document", ""
	if len(at) > 0 {
		where = at.String()
	}
	if kind == document.Array {
		hint = "; name its items with [0] or [*]"
	}
	return fault.Failed("cannot write %.200s: %.200s is %s%s", q.plainPath, where, kind, hint)
}
