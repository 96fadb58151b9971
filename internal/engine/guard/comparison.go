package guard

import (
	"cmp"
	"errors"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// comparison is one check of a change against one list. Its methods return an error only to stop the walk.
type comparison struct {
	guard     *Guard
	whole     document.Change
	meter     limit.Meter
	verdict   string // ends the message about a path, and names the list with %s
	list      string // the list's pointer
	forbidden []document.Path
}

// A patch that breaks a guard in thousands of places is explained by the first few.
const mostPathsReported = 10

var errEnoughPaths = errors.New("enough forbidden paths have been found")

func (g *Guard) newComparison(budget *limit.Budget, whole document.Change, verdict, field string) *comparison {
	meter := limit.Meter{Budget: budget, Cost: limit.GuardedValue}
	return &comparison{guard: g, whole: whole, meter: meter, verdict: verdict, list: g.pointer + field}
}

func (c *comparison) finish(stop error) error {
	if stop != nil && !errors.Is(stop, errEnoughPaths) {
		return stop
	}
	var faults fault.List
	for _, path := range c.forbidden {
		field := describe(c.hideKeys(path))
		forbidden := fault.New(fault.ForbiddenWrite, "", "the step changes %.300s, which "+c.verdict, cmp.Or(field, "the whole target"), fault.Other(c.list))
		forbidden.Faults[0].Path = field
		faults.Add(forbidden)
	}
	faults.Add(c.meter.Flush())
	return faults.Err()
}

// hideKeys ends a path at a key of an object that is secret as a whole, unless the guard itself spells that key.
func (c *comparison) hideKeys(path document.Path) document.Path {
	before, after := c.whole.Before, c.whole.After
	for i := len(c.whole.Path); i < len(path); i++ {
		isSecret := before.IsSecret() || after.IsSecret()
		if isSecret && !path[i].IsIndex() && !c.guard.spells(path[i].Key) {
			return append(path[:i], document.Key(document.Hidden))
		}
		before, after = before.Child(path[i]), after.Child(path[i])
	}
	return path
}

func describe(path document.Path) string {
	// The keys inside managedFields spell out the values of list keys.
	if i := slices.Index(path, document.Key("managedFields")); i >= 0 {
		path = path[:i+1]
	}
	return path.String()
}

// forbidAny reports the first difference in a change, if there is one.
func (c *comparison) forbidAny(change document.Change) error {
	path, differs, err := c.firstDifference(change)
	if err != nil || !differs {
		return err
	}
	return c.forbid(path)
}

func (c *comparison) forbid(path document.Path) error {
	if !slices.ContainsFunc(c.forbidden, func(known document.Path) bool { return slices.Equal(known, path) }) {
		c.forbidden = append(c.forbidden, slices.Clone(path))
	}
	if len(c.forbidden) == mostPathsReported {
		return errEnoughPaths
	}
	return nil
}

var errFound = errors.New("a difference has been found")

func (c *comparison) firstDifference(change document.Change) (path document.Path, differs bool, err error) {
	before, after := change.Before, change.After
	switch {
	case document.Identical(before, after):
		return nil, false, nil
	case !before.Exists() || !after.Exists():
		return followSingleKeys(change.Path, before.Or(after)), true, nil
	case before.Kind() != after.Kind() || !before.IsContainer() || before.Tag() != after.Tag():
		err := c.meter.Add((len(before.Text()) + len(after.Text())) / bytesPerValue)
		return change.Path, !document.Equal(before, after) || isRespelt(before, after), err
	}
	err = c.eachChild(change, func(_ document.Segment, child document.Change) error {
		var err error
		path, differs, err = c.firstDifference(child)
		if differs && err == nil {
			return errFound
		}
		return err
	})
	if errors.Is(err, errFound) {
		return path, true, nil
	}
	return nil, false, err
}

// isRespelt reports whether a file would come to say 3.1 for 3.10, which is another version.
func isRespelt(before, after document.Value) bool {
	return before.Source() != nil && before.Spelling() != after.Spelling()
}

// The costs of other work, beside that of looking at one value.
const (
	bytesPerValue      = 64 // of text that is hashed or compared
	valuesPerContainer = 4  // that is entered
	valuesPerIdentity  = 10 // that is put in a map
)

// followSingleKeys follows objects that have one key, so that a new securityContext is named with the field in it.
func followSingleKeys(path document.Path, v document.Value) document.Path {
	for v.Kind() == document.Object && v.Len() == 1 {
		for key, only := range v.Members() {
			path = append(path, document.Key(key))
			v = only
		}
	}
	return path
}

// eachChild visits the keys and the positions at which the two sides of a change are not the very same value.
// The paths that it gives share memory, and are valid during the call.
func (c *comparison) eachChild(change document.Change, visit func(document.Segment, document.Change) error) error {
	before, after := change.Before, change.After
	if err := c.meter.Add(valuesPerContainer + before.Len() + after.Len()); err != nil {
		return err
	}
	compare := func(segment document.Segment, was, is document.Value) error {
		if document.Identical(was, is) {
			return nil
		}
		return visit(segment, document.Change{Path: append(change.Path, segment), Before: was, After: is})
	}
	for key, pair := range document.PairMembers(before, after) {
		if err := compare(document.Key(key), pair[0], pair[1]); err != nil {
			return err
		}
	}
	for i := range max(len(before.Items()), len(after.Items())) {
		if err := compare(document.Index(i), before.Item(i), after.Item(i)); err != nil {
			return err
		}
	}
	return nil
}
