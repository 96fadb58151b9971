package runner

import (
	"encoding/base64"
	"slices"
	"text/template/parse"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Unknown stands in a path for a key that the template computes, or at its start for a value of unknown origin.
var Unknown = document.Key("\x00")

// PossibleReferences is References for one who would rather hear of too many fields than of too few.
func (t *Template) PossibleReferences(budget *limit.Budget) ([]Reference, error) {
	s := &scanner{template: t, budget: budget, entered: map[string]bool{}, guesses: true}
	s.scanTemplate(mainName, document.Path{})
	return s.found, budget.Err()
}

// guess is command for PossibleReferences.
func (s *scanner) guess(name *parse.IdentifierNode, command *parse.CommandNode, paths []document.Path) document.Path {
	words := command.Args[1:]
	paths = paths[1:]
	last := orUnknown(paths[len(paths)-1])
	switch name.Ident {
	case "getCompositeResource":
		return document.Keys("observed", "composite", "resource")
	case "getComposedResource":
		return document.Keys("observed", "resources", keysOf(words, 1, 2)[0].Key, "resource")
	case "getComposedConnectionDetails":
		return document.Keys("observed", "resources", keysOf(words, 1, 2)[0].Key, "connectionDetails")
	case "index", "get", "hasKey":
		return s.note(name, slices.Concat(orUnknown(paths[0]), keysOf(words, 1, len(paths))), document.Value{})
	case "dig":
		return s.note(name, slices.Concat(last, keysOf(words, 0, len(paths)-2)), document.Value{})
	case "default", "required", "deepCopy":
		return last
	case "join", "first", "last":
		return s.note(name, extend(last, document.Index(0)), document.Value{})
	case "fromJson", "mustFromJson", "fromYaml":
		s.note(name, last, document.NewString("{}"))
	case "b64dec":
		s.note(name, last, document.NewString(base64.StdEncoding.EncodeToString([]byte("simulated"))))
	case "eq", "ne":
		s.noteComparison(name, words, paths)
	case "include":
		s.scanTemplate(keysOf(words, 0, 1)[0].Key, last)
	}
	return orUnknown(nil)
}

func (s *scanner) noteComparison(node parse.Node, words []parse.Node, paths []document.Path) {
	field := slices.IndexFunc(paths, func(path document.Path) bool { return len(path) > 1 })
	if field < 0 {
		return
	}
	for _, word := range words {
		switch word := word.(type) {
		case *parse.StringNode:
			s.note(node, paths[field], document.NewString(word.Text))
		case *parse.BoolNode:
			s.note(node, paths[field], document.NewBool(word.True))
		}
	}
}

// noteRange tells that a list stands at a path, or an object if the range names the keys.
func (s *scanner) noteRange(branch *parse.BranchNode, path document.Path) document.Path {
	item := document.Index(0)
	if len(branch.Pipe.Decl) == 2 {
		item = Unknown
	}
	return s.note(branch.Pipe, extend(orUnknown(path), item), document.Value{})
}

func (s *scanner) note(node parse.Node, path document.Path, suits document.Value) document.Path {
	if path == nil || s.budget.Grow(len(path)*bytesPerItem, 0) != nil {
		return nil
	}
	s.found = append(s.found, Reference{Path: path, Line: s.template.Line(int(node.Position())), Suits: suits})
	return path
}

func orUnknown(path document.Path) document.Path {
	if path == nil {
		return document.Path{Unknown}
	}
	return path
}

// keysOf returns the keys that some of a call's arguments stand for. One that is piped in is not among the words.
func keysOf(words []parse.Node, from, to int) document.Path {
	var keys document.Path
	for i := from; i < to; i++ {
		key := Unknown
		if i < len(words) {
			switch word := words[i].(type) {
			case *parse.StringNode:
				key = document.Key(word.Text)
			case *parse.NumberNode:
				key = document.Index(int(max(word.Int64, 0)))
			}
		}
		keys = append(keys, key)
	}
	return keys
}
