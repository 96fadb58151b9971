package document

import "go.yaml.in/yaml/v3"

// FromYAMLNode returns the value of a parsed YAML node, with aliases and merge keys resolved.
func (r Reader) FromYAMLNode(node *yaml.Node) (Value, error) {
	return r.newYAMLConverter().document(node)
}

// yamlConverter turns nodes into values. An alias shares its anchor's value, so a text that expands
// exponentially is refused by its extent without being built.
type yamlConverter struct {
	Reader
	anchored map[*yaml.Node]Value // Absent while the node is being converted
	copied   extent               // what aliases have added
}

func (r Reader) newYAMLConverter() *yamlConverter {
	return &yamlConverter{Reader: r, anchored: map[*yaml.Node]Value{}}
}

func (c *yamlConverter) document(node *yaml.Node) (Value, error) {
	if node.Kind == yaml.DocumentNode {
		node = node.Content[0]
	}
	v, err := c.value(node)
	if err == nil && v.Depth() > c.maxDepth() {
		return Value{}, c.tooDeep()
	}
	return v, err
}

func (c *yamlConverter) value(node *yaml.Node) (v Value, err error) {
	if node.Anchor != "" {
		c.anchored[node] = Value{}
		defer func() { c.anchored[node] = v }()
	}
	switch node.Kind {
	case yaml.AliasNode:
		return c.alias(node)
	case yaml.SequenceNode:
		return c.sequence(node)
	case yaml.MappingNode:
		return c.mapping(node)
	default:
		return yamlScalar(node)
	}
}

func (c *yamlConverter) alias(node *yaml.Node) (v Value, err error) {
	v, seen := c.anchored[node.Alias]
	if !seen { // the anchor is outside the node that is being converted
		if v, err = c.value(node.Alias); err != nil {
			return Value{}, err
		}
	}
	if !v.Exists() {
		return Value{}, nodeError(node, "an alias refers to a value that contains it")
	}
	c.copied.include(0, v.extent())
	if err := c.Limits.CheckItems(c.copied.count); err != nil {
		return Value{}, err
	}
	return v, c.Limits.CheckSize(c.copied.size)
}

func (c *yamlConverter) sequence(node *yaml.Node) (v Value, err error) {
	items := make([]Value, len(node.Content))
	for i, child := range node.Content {
		if items[i], err = c.value(child); err != nil {
			return Value{}, err
		}
	}
	return NewArray(items...), nil
}

func (c *yamlConverter) mapping(mapping *yaml.Node) (Value, error) {
	object := &node{members: make([]Member, 0, len(mapping.Content)/2)}
	var inherited map[string]bool // keys that came by a merge key, and may be given again
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		keyNode := mapping.Content[i]
		key, err := c.key(keyNode)
		if err != nil {
			return Value{}, err
		}
		value, err := c.value(mapping.Content[i+1])
		if err != nil {
			return Value{}, err
		}
		switch {
		case keyNode.Tag == "!!merge":
			if inherited == nil {
				inherited = map[string]bool{}
			}
			if !inherit(object, value, inherited) {
				return Value{}, nodeError(keyNode, "the merge key << takes a mapping or a list of mappings")
			}
		case object.find(key) >= 0 && !inherited[key]:
			return Value{}, nodeError(keyNode, duplicateKey(key))
		default:
			*object.memberSlot(key) = value
			delete(inherited, key)
		}
	}
	return NewObject(object.members...), nil
}

func inherit(object *node, from Value, inherited map[string]bool) bool {
	parents := from.Items()
	if from.kind != Array {
		parents = []Value{from}
	}
	for _, parent := range parents {
		if parent.kind != Object {
			return false
		}
		for key, value := range parent.Members() {
			if object.find(key) < 0 {
				*object.memberSlot(key) = value
				inherited[key] = true
			}
		}
	}
	return true
}

func (c *yamlConverter) key(node *yaml.Node) (string, error) {
	key, err := c.value(node)
	switch {
	case err != nil:
		return "", err
	case key.IsContainer():
		return "", nodeError(node, "a key is a list or mapping; quote text that starts with {{")
	case key.kind == Null:
		return "", nodeError(node, "a key is null; quote it")
	default:
		return key.text, nil
	}
}

func nodeError(node *yaml.Node, cause string) error {
	return syntaxError(node.Line, node.Column, "invalid YAML: "+cause)
}
