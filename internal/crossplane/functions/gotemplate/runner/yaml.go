package runner

import (
	// These two functions are defined as this library's Marshal and Unmarshal. Templates hash and compare what
	// toYaml prints, for any Go value, and fromYaml has the library's own types, tags and rule for duplicate keys.
	// Our reader and writer follow kubectl, which differs in each of these. So does the library's successor,
	// go.yaml.in/yaml/v3, on a text that starts with a line break.
	"gopkg.in/yaml.v3"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

func toYaml(r *run, args arguments) (any, error) {
	if text, ok := plainYAML(r.scratch(), args[0]); ok {
		return text, nil
	}
	text, err := yaml.Marshal(args[0])
	return string(text), err
}

// fromYaml reads the text into nodes first, because it takes those to price aliases and wide maps.
func fromYaml(r *run, args arguments) (any, error) {
	const (
		scratchPerByte = 128 // a node can take as little as two bytes of text
		timePerByte    = 500
	)
	text := args.text(0)
	if err := r.charge("fromYaml", cost{scratch: len(text) * scratchPerByte, nanoseconds: len(text) * timePerByte}); err != nil {
		return nil, err
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil {
		return nil, err
	}
	decoding := cost{bytes: len(text)}
	if err := r.priceNode(&decoding, &root, 0); err != nil {
		return nil, err
	}
	if err := r.charge("fromYaml", decoding); err != nil {
		return nil, err
	}
	if err := r.spend(decoding.bytes, 0); err != nil {
		return nil, err
	}
	var value any
	err := root.Decode(&value)
	return value, err
}

func (r *run) priceNode(total *cost, node *yaml.Node, depth int) error {
	const timePerPairOfKeys = 4
	total.bytes += bytesPerEntry
	total.nanoseconds += len(node.Value)
	if err := r.budget.CheckNesting(depth); err != nil {
		return err
	}
	if err := r.budget.WaitForRoom(total.bytes); err != nil {
		return err
	}
	if node.Alias != nil {
		total.bytes += len(node.Alias.Value)
		return r.priceNode(total, node.Alias, depth+1)
	}
	if node.Kind == yaml.MappingNode {
		// The library compares all pairs of keys, and words an error for each pair that is equal.
		if hasDuplicateKey(node) {
			return failure("a map in the YAML has the same key twice")
		}
		keys := len(node.Content) / 2
		total.nanoseconds += limit.Product(keys, keys, timePerPairOfKeys)
	}
	for _, child := range node.Content {
		if err := r.priceNode(total, child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func hasDuplicateKey(mapping *yaml.Node) bool {
	type key struct {
		kind yaml.Kind
		text string
	}
	seen := make(map[key]bool, len(mapping.Content)/2)
	for i := 0; i < len(mapping.Content); i += 2 {
		k := key{kind: mapping.Content[i].Kind, text: mapping.Content[i].Value}
		if seen[k] {
			return true
		}
		seen[k] = true
	}
	return false
}
