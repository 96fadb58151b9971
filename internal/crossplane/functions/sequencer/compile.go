// Package sequencer is function-sequencer, which holds resources back until others are ready, and makes the
// Usages that order their deletion.
package sequencer

import (
	"strconv"
	"strings"
	"time"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/cel"
	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
)

// Builtin is the function's entry in a registry.
var Builtin = pipeline.Builtin{
	Name:    "function-sequencer",
	Group:   "sequencer.fn.crossplane.io",
	Compile: compile,
}

type input struct {
	pipeline.InputHeader
	CacheTTL                 string         `json:"cacheTTL"`
	EnableDeletionSequencing bool           `json:"enableDeletionSequencing"`
	ReplayDeletion           bool           `json:"replayDeletion"`
	UsageVersion             string         `json:"usageVersion"`
	ResetCompositeReadiness  bool           `json:"resetCompositeReadiness"`
	Rules                    []ruleSettings `json:"rules"`
}

type ruleSettings struct {
	Sequence   []string `json:"sequence"`
	Condition  string   `json:"condition"`
	CreateOnly bool     `json:"createOnly"`
	DeleteOnly bool     `json:"deleteOnly"`
}

type function struct {
	input
	ttl   time.Duration
	rules []*rule
	named map[string]bool // the text of every entry
}

type rule struct {
	ruleSettings
	pointer   string
	entries   []entry
	condition *cel.Program // nil if there is none
}

// entry is one item of a sequence: an expression over the names of resources.
type entry struct {
	text    string
	pattern *pattern.Pattern
}

func compile(source pipeline.Source) (pipeline.Function, error) {
	f := &function{named: map[string]bool{}}
	if err := bind.Strict(source.Input, &f.input); err != nil {
		return nil, fault.Under(source.Pointer, err)
	}
	var faults fault.List
	var err error
	f.ttl, err = pipeline.ParseTTL(f.CacheTTL, source.Pointer+"/cacheTTL")
	faults.Add(err)
	for i, written := range f.Rules {
		r := &rule{ruleSettings: written, pointer: source.Pointer + "/rules/" + strconv.Itoa(i)}
		faults.AddUnder(r.pointer, r.compile(source.Budget))
		if faults.Ended() {
			break
		}
		f.rules = append(f.rules, r)
		for _, text := range r.Sequence {
			f.named[text] = true
		}
	}
	return f, faults.Err()
}

func (r *rule) compile(budget *limit.Budget) error {
	var faults fault.List
	if r.CreateOnly && r.DeleteOnly {
		faults.Add(fault.Invalid("/deleteOnly", "deleteOnly cannot be used together with createOnly"))
	}
	if r.Condition != "" {
		var err error
		r.condition, err = conditionLanguage.Compile(budget, r.Condition)
		if err == nil && !r.condition.Kinds().Has(document.Bool) {
			err = fault.Invalid("", "the condition gives %s, not a boolean", r.condition.Kinds())
		}
		faults.AddUnder("/condition", err)
	}
	for i, text := range r.Sequence {
		compiled, err := pattern.Compile(budget, anchored(text))
		faults.AddUnder("/sequence/"+strconv.Itoa(i), err)
		if faults.Ended() {
			break
		}
		r.entries = append(r.entries, entry{text: text, pattern: compiled})
	}
	return faults.Err()
}

// anchored adds no group, so `a|b` means a name that starts with a or ends with b, as in the real function.
func anchored(expression string) string {
	if strings.HasPrefix(expression, "^") || strings.HasSuffix(expression, "$") {
		return expression
	}
	return "^" + expression + "$"
}
