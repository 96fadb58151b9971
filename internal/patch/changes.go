package patch

import (
	"cmp"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// Change is one net difference between a target as it was sent and as it was patched.
type Change struct {
	compare.Change
	Step        int  // the position of the last step that wrote there, with patch sets expanded
	TargetIndex *int // as in the trace
}

func (p *Patch) compare(call Call, before, after document.Value, spelling bool) (*compare.Delta, error) {
	keys := Typing(call.Kinds, p.TargetSchema).ListKeys(before, nil)
	return compare.Options{Budget: call.Budget, Keys: keys, Spelling: spelling}.Compare(before, after)
}

// AddDiff compares a result's target with its original, if the call asks for that.
func (p *Patch) AddDiff(call Call, result *Result) (err error) {
	if !call.Diff {
		return nil
	}
	if result.Diff, err = p.compare(call, result.Original, result.Target, false); err != nil {
		return err
	}
	for part := range result.Diff.Written() {
		if edit.CheckFitsJSON(part) != nil {
			return fault.Under(TextPointer, fault.Failed("diff is JSON, which cannot hold the tag of a value that was written; ask for changes=true"))
		}
	}
	return nil
}

func (p *Patch) listChanges(call Call, before, after document.Value) ([]compare.Change, error) {
	delta, err := p.compare(call, before, after, true)
	if err != nil {
		return nil, err
	}
	return delta.List(call.Budget)
}

// addChanges lists what has become of one target, if the call asks for that.
func (r *run) addChanges(index int, sent, patched document.Value) error {
	if !r.Changes {
		return nil
	}
	changes, err := r.listChanges(r.Call, sent, patched)
	r.markOldValues(changes)
	var targetIndex *int
	if r.targets.Pointer != nil {
		targetIndex = &index
	}
	for _, change := range changes {
		r.result.Changes = append(r.result.Changes, Change{Change: change, Step: r.scope.History.StepOf(change), TargetIndex: targetIndex})
	}
	return err
}

// AddFollowers adds to a text's changes the fields that changed with an anchor, each under the step that put its
// value there.
func (p *Patch) AddFollowers(call Call, result *Result, text *stream.Text) error {
	if len(result.Changes) == 0 || p.AliasRule() != edit.FollowAliases || len(result.Text.ChangedAnchors) == 0 {
		return nil
	}
	last := result.Changes[len(result.Changes)-1]
	byValue := map[string]Change{}
	for _, change := range result.Changes {
		byValue[change.After.String()] = change
	}
	for index, item := range text.Items {
		patched := result.values[index]
		followed := secret.Like(result.Text.Values[item.Document].At(item.Path), patched)
		changes, err := p.listChanges(call, patched, followed)
		if err != nil {
			return err
		}
		for _, change := range changes {
			cause, isKnown := byValue[change.After.String()]
			if !isKnown {
				cause = last
			}
			change.Before = change.Before.MadeFrom(cause.Before)
			change.After = change.After.MadeFrom(cause.After)
			result.Changes = append(result.Changes, Change{Change: change, Step: cause.Step, TargetIndex: &index})
		}
	}
	slices.SortStableFunc(result.Changes, func(a, b Change) int { return cmp.Compare(*a.TargetIndex, *b.TargetIndex) })
	return nil
}
