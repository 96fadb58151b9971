package crd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/common"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/cel/metered"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/openapi"
	"github.com/patchbay-dev/patchbay/internal/schema/report"
)

const brokenRule = "breaks a rule of " + openapi.Validations

// subject is a value in the forms that a rule needs, with the value that it replaces.
type subject struct {
	value  document.Value
	schema common.Schema
	self   any
	old    any // nil if there is none
}

// ruleChecker walks a document beside its rules.
type ruleChecker struct {
	budget     *limit.Budget
	path       document.Path
	violations []report.Violation
}

func (c *ruleChecker) done() bool {
	return c.budget.Err() != nil || len(c.violations) >= fault.MaxFaults
}

func (c *ruleChecker) check(tree *ruleTree, s subject) {
	for _, r := range tree.rules {
		if !c.done() {
			c.budget.Stop(c.run(r, s))
		}
	}
	switch self := s.self.(type) {
	case map[string]any:
		c.checkMembers(tree, s, self)
	case []any:
		c.checkItems(tree, s, self)
	}
}

func (c *ruleChecker) checkMembers(tree *ruleTree, s subject, members map[string]any) {
	oldMembers, _ := s.old.(map[string]any)
	for key, value := range s.value.Members() {
		member := subject{value: value, self: members[key], old: oldMembers[key]}
		if child := tree.properties[key]; child != nil {
			member.schema = s.schema.Properties()[key]
			c.checkAt(document.Key(key), child, member)
		} else if tree.additional != nil {
			member.schema = s.schema.AdditionalProperties().Schema()
			c.checkAt(document.Key(key), tree.additional, member)
		}
	}
}

// checkItems pairs an item with an old one only in a list map, as a cluster does.
func (c *ruleChecker) checkItems(tree *ruleTree, s subject, items []any) {
	if tree.items == nil {
		return
	}
	oldItems, _ := s.old.([]any)
	oldByKey := common.MakeMapList(s.schema, oldItems)
	for i, value := range s.value.Items() {
		item := subject{value: value, schema: s.schema.Items(), self: items[i], old: oldByKey.Get(items[i])}
		c.checkAt(document.Index(i), tree.items, item)
	}
}

func (c *ruleChecker) checkAt(segment document.Segment, tree *ruleTree, s subject) {
	if c.done() || s.self == nil || s.schema == nil {
		return
	}
	c.path = append(c.path, segment)
	c.check(tree, s)
	c.path = c.path[:len(c.path)-1]
}

func (c *ruleChecker) run(r rule, s subject) error {
	if r.condition.usesOldSelf && s.old == nil && !r.optionalOldSelf {
		return nil
	}
	variables := s.variables(r.optionalOldSelf)
	result, err := r.condition.eval(c.budget, variables)
	if err != nil || result == types.True {
		return err
	}
	if failure, failed := result.(*types.Err); failed {
		detail := fmt.Sprintf("%.300s evaluating rule: %s", failure.Error(), r.text)
		c.violations = append(c.violations, report.Violation{Path: slices.Clone(c.path), Message: brokenRule, Detail: detail})
		return nil
	}
	violation := report.Violation{Path: slices.Concat(c.path, r.fieldPath), Inside: len(r.fieldPath), Message: "breaks a rule: " + r.text}
	if r.message != nil {
		message, err := r.message.eval(c.budget, variables)
		if err != nil {
			return err
		}
		if text := strings.TrimSpace(metered.Text(message)); isUsableMessage(text) {
			violation.Message = brokenRule
			violation.Detail = text // it may quote the document
		}
	}
	c.violations = append(c.violations, violation)
	return nil
}

func isUsableMessage(text string) bool {
	return text != "" && len(text) <= celconfig.MaxEvaluatedMessageExpressionSizeBytes && !strings.Contains(text, "\n")
}

func (s subject) variables(optionalOldSelf bool) metered.Variables {
	return func(name string) ref.Val {
		switch {
		case name == "self":
			return common.UnstructuredToVal(s.self, s.schema)
		case name != "oldSelf":
			return nil
		case s.old == nil && optionalOldSelf:
			return types.OptionalNone
		case s.old == nil:
			return nil
		case optionalOldSelf:
			return types.OptionalOf(common.UnstructuredToVal(s.old, s.schema))
		default:
			return common.UnstructuredToVal(s.old, s.schema)
		}
	}
}
