package runner

import (
	"slices"
	"time"
	_ "time/tzdata" // so that a zone means the same on a machine without a database of them
)

// Variation is a reason why two runs of a template can differ.
type Variation uint8

// The variations.
const (
	Clock  Variation = iota
	Random           // random values
	Order            // of keys, which is random in the real function and sorted here
)

// Use is a call of a function that need not give the same result again.
type Use struct {
	Variation Variation
	Function  string
	Line      int
}

func (r *run) noteUse(variation Variation, function string) {
	uses := &r.output.Unrepeatable
	if !slices.ContainsFunc(*uses, func(use Use) bool { return use.Variation == variation }) {
		*uses = append(*uses, Use{Variation: variation, Function: function, Line: r.template.Line(int(r.call.Position()))})
	}
}

// now reads the clock. The real function runs in a container whose local zone is UTC.
func (r *run) now() time.Time {
	if !r.options.Now.IsZero() {
		return r.options.Now.UTC()
	}
	r.noteUse(Clock, r.call.String())
	return time.Now().UTC()
}

func now(r *run, _ arguments) (any, error) { return r.now(), nil }

// timeOf takes a time or a count of seconds. Sprig takes anything else, a string too, for the present.
func (r *run) timeOf(value any) time.Time {
	switch value := value.(type) {
	case time.Time:
		return value
	case int64:
		return time.Unix(value, 0)
	case int:
		return time.Unix(int64(value), 0)
	default:
		return r.now()
	}
}

func ago(r *run, args arguments) (any, error) {
	then := r.timeOf(args[0])
	return r.now().Sub(then).Round(time.Second).String(), nil
}

func durationRound(r *run, args arguments) (any, error) {
	if then, isTime := args[0].(time.Time); isTime {
		return r.callLibrary("durationRound", int64(r.now().Sub(then)))
	}
	return r.callLibrary("durationRound", args[0])
}

// date takes a layout, a time, and perhaps a zone.
func date(r *run, args arguments) (any, error) {
	zone := time.UTC
	if len(args) > 2 && args.text(2) != "Local" {
		const lookUpTime = 200_000
		if err := r.charge("dateInZone", cost{nanoseconds: lookUpTime}); err != nil {
			return nil, err
		}
		if named, err := time.LoadLocation(args.text(2)); err == nil {
			zone = named
		}
	}
	return r.timeOf(args[1]).In(zone).Format(args.text(0)), nil
}

func htmlDate(r *run, args arguments) (any, error) {
	return date(r, append(arguments{time.DateOnly}, args...))
}

func toDate(_ *run, args arguments) (any, error) {
	parsed, _ := time.ParseInLocation(args.text(0), args.text(1), time.UTC) // the zero time if it is not one
	return parsed, nil
}

func mustToDate(_ *run, args arguments) (any, error) {
	return time.ParseInLocation(args.text(0), args.text(1), time.UTC)
}
