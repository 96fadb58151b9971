package runner

import (
	"errors"
	"text/template"
	"text/template/parse"
)

// These travel up from {{break}} and {{continue}} to their loop.
var (
	errBreak    = errors.New("break")
	errContinue = errors.New("continue")
)

// execute runs a template, which sees no variable but its own $.
func (r *run) execute(tree *parse.Tree, dot binding) error {
	if err := r.countIteration(); err != nil {
		return err
	}
	outer := r.frame
	r.frame = len(r.variables)
	r.variables = append(r.variables, variable{name: "$", binding: dot})
	err := r.runWithDot(tree.Root, dot)
	r.variables = r.variables[:r.frame]
	r.frame = outer
	return err
}

func (r *run) runWithDot(list *parse.ListNode, dot binding) error {
	outer := r.dot
	r.dot = dot
	err := r.runList(list)
	r.dot = outer
	return err
}

func (r *run) runList(list *parse.ListNode) error {
	if list == nil {
		return nil
	}
	if err := r.descend(); err != nil {
		return err
	}
	defer r.ascend()
	for _, node := range list.Nodes {
		err := r.runNode(node)
		if err == nil {
			continue
		}
		if errors.Is(err, errBreak) || errors.Is(err, errContinue) {
			return err
		}
		return r.at(node, err)
	}
	return nil
}

func (r *run) runNode(node parse.Node) error {
	switch node := node.(type) {
	case *parse.TextNode:
		return write(r, node.Text, Piece{node: node})
	case *parse.ActionNode:
		return r.runAction(node)
	case *parse.IfNode:
		return r.runCondition(&node.BranchNode)
	case *parse.WithNode:
		return r.runCondition(&node.BranchNode)
	case *parse.RangeNode:
		return r.runRange(node)
	case *parse.TemplateNode:
		return r.runTemplate(node)
	case *parse.BreakNode:
		return errBreak
	case *parse.ContinueNode:
		return errContinue
	default:
		return nil
	}
}

func (r *run) runAction(action *parse.ActionNode) error {
	result, err := r.evaluateStatement(action.Pipe)
	if err != nil || len(action.Pipe.Decl) > 0 {
		return err
	}
	outer := r.secrets.beginCall()
	value := r.secrets.reveal(result.value)
	text, err := r.format(value)
	isSecret, err := r.secrets.endCall(outer, err)
	if err != nil {
		return err
	}
	_, isString := value.(string)
	if isString && text == "" {
		return r.noteEmptyString(action)
	}
	if isCollection(value, 2) { // YAML happens to read [a] as it is meant
		r.noteNotation(text)
	}
	r.findNotation(text)
	return write(r, text, Piece{node: action, IsString: isString, isSecret: isSecret, Reads: result.reads})
}

// runCondition runs an if or a with.
func (r *run) runCondition(branch *parse.BranchNode) error {
	defer r.dropVariables(len(r.variables))
	condition, err := r.evaluateStatement(branch.Pipe)
	if err != nil {
		return err
	}
	if len(condition.reads) > 0 {
		defer r.restoreLineConditions(r.lineConditions)
		r.addLineCondition(branch, condition.reads)
	}
	entered := isTrue(condition.value)
	r.countArm(branch, entered)
	switch {
	case !entered:
		return r.runList(branch.ElseList)
	case branch.NodeType == parse.NodeWith:
		return r.runWithDot(branch.List, condition)
	default:
		return r.runList(branch.List)
	}
}

func (r *run) runTemplate(node *parse.TemplateNode) error {
	tree, err := r.template.defined(node.Name)
	if err != nil {
		return err
	}
	var dot binding
	if node.Pipe != nil {
		dot, err = r.evaluateStatement(node.Pipe)
		if err != nil {
			return err
		}
	}
	return r.execute(tree, dot)
}

func (r *run) dropVariables(keep int) { r.variables = r.variables[:keep] }

// variable finds the innermost variable of a name. The parser lets some through that were never declared.
func (r *run) variable(name string) (*variable, error) {
	for i := len(r.variables) - 1; i >= r.frame; i-- {
		if r.variables[i].name == name {
			return &r.variables[i], r.spend(0, len(r.variables)-i+len(name))
		}
	}
	return nil, failure("the variable %.100s is not declared here", name)
}

// isTrue is the truth of an if: a value is true unless it is missing, zero or empty.
func isTrue(value any) bool {
	switch value := value.(type) {
	case nil, null:
		return false
	case veiled:
		return isTrue(value.value)
	case bool:
		return value
	case string:
		return value != ""
	case float64:
		return value != 0
	}
	truth, _ := template.IsTrue(value)
	return truth
}
