package preview

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// conditionTime is what crossplane render puts in every condition, so that its output repeats.
var conditionTime = time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)

var conditionsPath = document.Keys("status", "conditions")

// Crossplane does not let a function set these.
var systemConditions = []string{"Ready", "Synced", "Healthy", "UpToDate", "Responsive"}

// condition has the fields that survive Crossplane's reading of a condition.
type condition struct {
	Type, Status, Reason, Message string
	Generation                    int64
	Since                         time.Time
}

type conditionList []condition

// readConditions fails if the status is no object, or its conditions are no list.
func readConditions(status document.Value) (list conditionList, ok bool) {
	conditions := status.Get("conditions")
	for _, c := range conditions.Items() {
		since, _ := time.Parse(time.RFC3339, c.Get("lastTransitionTime").Str())
		list = append(list, condition{
			Type:       c.Get("type").Str(),
			Status:     c.Get("status").Str(),
			Reason:     c.Get("reason").Str(),
			Message:    c.Get("message").Str(),
			Generation: c.Get("observedGeneration").Int(),
			Since:      since,
		})
	}
	return list, status.Kind() == document.Object && (!conditions.IsSet() || conditions.Kind() == document.Array)
}

// with sets conditions by type. One that says nothing new leaves the old one, with its generation.
func (l conditionList) with(updates ...condition) conditionList {
	for _, update := range updates {
		i := slices.IndexFunc(l, func(c condition) bool { return c.Type == update.Type })
		switch {
		case i < 0:
			l = append(l, update)
		case !l[i].saysTheSameAs(update):
			l[i] = update
		}
	}
	return l
}

func (c condition) saysTheSameAs(other condition) bool {
	if c.Generation == 0 || other.Generation == 0 {
		other.Generation = c.Generation
	}
	other.Since = c.Since
	return c == other
}

// document is null if there are no conditions.
func (l conditionList) document() document.Value {
	if len(l) == 0 {
		return document.NewNull()
	}
	items := make([]document.Value, len(l))
	for i, c := range l {
		items[i] = document.NewObject(
			document.Field("type", document.NewString(c.Type)),
			document.Field("status", document.NewString(c.Status)),
			document.Field("lastTransitionTime", timestamp(c.Since)),
			document.Field("reason", document.NewString(c.Reason)),
			document.TextField("message", c.Message))
		if c.Generation != 0 {
			items[i] = items[i].With("observedGeneration", document.NewInt(c.Generation))
		}
	}
	return document.NewArray(items...)
}

func timestamp(t time.Time) document.Value {
	if t.IsZero() {
		return document.NewNull()
	}
	return document.NewString(t.UTC().Format(time.RFC3339))
}

// withFixedTimes rewrites the conditions of an object that has a status.
func withFixedTimes(obj document.Value) document.Value {
	conditions, ok := readConditions(obj.Get("status"))
	if !ok {
		return obj
	}
	for i := range conditions {
		conditions[i].Since = conditionTime
	}
	return obj.WithAt(conditionsPath, conditions.document())
}

// firstFew lists names as Crossplane's messages do.
func firstFew(names []string) string {
	const shown = 3
	switch {
	case len(names) > shown:
		return fmt.Sprintf("%s, and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	case len(names) == shown:
		return strings.Join(names[:shown-1], ", ") + ", and " + names[shown-1]
	default:
		return strings.Join(names, ", ")
	}
}
