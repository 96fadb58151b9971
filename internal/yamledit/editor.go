package yamledit

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// A document shares its repeated parts and nodes cannot, so each new node is charged at its size in memory.
const bytesPerNode = 160

// Editor makes nodes hold new values. After a refusal it does nothing more, and the nodes must be dropped.
type Editor struct {
	Budget *limit.Budget
	err    error
}

// Err returns the limit that stopped the editor, if one did.
func (e *Editor) Err() error { return e.err }

// Update makes a node that held before hold after, and touches only what differs. An alias that is not
// itself written to stays an alias, and so takes on any change to its anchor.
func (e *Editor) Update(node *yaml.Node, before, after document.Value) {
	switch {
	case e.err != nil || document.Identical(before, after):
	case node.Kind == yaml.MappingNode && after.Kind() == document.Object:
		e.updateMap(node, before, after)
	case node.Kind == yaml.SequenceNode && after.Kind() == document.Array:
		e.updateList(node, before, after)
	case document.Equal(before, after):
	case node.Kind == yaml.AliasNode && document.Equal(e.read(node), after):
	case after.Kind() == document.String:
		setString(node, after.Str(), yaml.DoubleQuotedStyle)
	default:
		e.Replace(node, after)
	}
}

// Replace makes a node hold a value, and keeps only its anchor and comments.
func (e *Editor) Replace(node *yaml.Node, value document.Value) { replace(node, e.build(value)) }

func (e *Editor) updateMap(node *yaml.Node, before, after document.Value) {
	inherited := e.inherited(node)
	keepsMerge := !losesKeyOf(inherited, before, after)
	written := make(map[string]bool, len(node.Content)/2)
	content := make([]*yaml.Node, 0, len(node.Content))
	for step, field := range (Field{Value: node}).Children() {
		if value := after.Get(step.Key); field.Key.Tag != mergeTag && value.Exists() {
			e.Update(field.Value, before.Get(step.Key), value)
			written[step.Key] = true
		} else if field.Key.Tag != mergeTag || !keepsMerge {
			continue
		}
		content = append(content, field.Key, field.Value)
	}
	for key, value := range after.Members() {
		if written[key] || keepsMerge && inherited.Get(key).Exists() &&
			(document.Equal(value, before.Get(key)) || document.Equal(value, inherited.Get(key))) {
			continue
		}
		content = append(content, e.build(document.NewString(key)), e.build(value))
	}
	setContent(node, content)
}

// inherited returns what the merge keys of a map give it now.
func (e *Editor) inherited(node *yaml.Node) document.Value {
	var merges []*yaml.Node
	for pair := range slices.Chunk(node.Content, 2) {
		if pair[0].Tag == mergeTag {
			merges = append(merges, pair...)
		}
	}
	if merges == nil {
		return document.Value{}
	}
	return e.read(&yaml.Node{Kind: yaml.MappingNode, Content: merges})
}

// losesKeyOf reports whether a merge key has to go, since it would bring a removed key back.
func losesKeyOf(inherited, before, after document.Value) bool {
	for key := range inherited.Keys() {
		if before.Get(key).Exists() && !after.Get(key).Exists() {
			return true
		}
	}
	return false
}

func (e *Editor) updateList(node *yaml.Node, before, after document.Value) {
	content := make([]*yaml.Node, after.Len())
	for i, origin := range origins(before, after) {
		if origin == noOrigin {
			content[i] = e.build(after.Item(i))
			continue
		}
		content[i] = node.Content[origin]
		e.Update(content[i], before.Item(origin), after.Item(i))
	}
	setContent(node, content)
}

// setContent takes {} and [] for the only way to write an empty collection, and not for a choice of style.
func setContent(node *yaml.Node, content []*yaml.Node) {
	if len(node.Content) == 0 {
		node.Style &^= yaml.FlowStyle
	}
	node.Content = content
}

// Reach returns the field at a path of keys below a node that holds value, for the caller to set.
// Maps on the way are made if they are missing, and spelt out if they come by an alias or a merge key.
func (e *Editor) Reach(node *yaml.Node, value document.Value, path document.Path) Field {
	field := Field{Value: node}
	for _, step := range path {
		parent := field.Value
		if parent.Kind != yaml.MappingNode {
			replace(parent, &yaml.Node{Kind: yaml.MappingNode})
			e.updateMap(parent, document.Value{}, value)
		}
		if field = field.Get(step.Key); field.Value == nil {
			field = Field{Key: e.build(document.NewString(step.Key)), Value: e.build(document.NewNull())}
			setContent(parent, append(parent.Content, field.Key, field.Value))
		}
		value = value.Get(step.Key)
	}
	return field
}

func (e *Editor) build(v document.Value) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: v.Text()}
	if e.err == nil {
		e.err = e.Budget.Grow(bytesPerNode, 0)
	}
	if e.err != nil {
		return node
	}
	switch v.Kind() {
	case document.String:
		setString(node, v.Str(), yaml.DoubleQuotedStyle)
	case document.Array:
		node.Kind = yaml.SequenceNode
		for _, item := range v.Items() {
			node.Content = append(node.Content, e.build(item))
		}
	case document.Object:
		node.Kind = yaml.MappingNode
		for key, value := range v.Members() {
			node.Content = append(node.Content, e.build(document.NewString(key)), e.build(value))
		}
	default:
	}
	return node
}

// read returns what a node holds now, with the edits to its anchors.
func (e *Editor) read(node *yaml.Node) (v document.Value) {
	if e.err == nil {
		v, e.err = document.Reader{Limits: e.Budget.Limits}.FromYAMLNode(node)
	}
	if e.err == nil {
		e.err = e.Budget.Work(v.Size())
	}
	return v
}
