package fault

// MaxFaults is how many faults an error lists. The rest are only counted.
const MaxFaults = 50

// List gathers faults, so that one reply can report them all. The zero value is empty.
type List struct {
	all *Error
}

// Add takes the faults of err, if there is one. The first code wins, but an error that ends the request
// takes the place of all others.
func (l *List) Add(err error) {
	if err == nil || l.Ended() {
		return
	}
	added := From(err)
	if l.all == nil || EndsRequest(err) {
		l.all = &Error{Code: added.Code, Conflicts: added.Conflicts, Limit: added.Limit, Unanswered: added.Unanswered}
	}
	kept := min(len(added.Faults), MaxFaults-len(l.all.Faults))
	l.all.Faults = append(l.all.Faults, added.Faults[:kept]...)
	l.all.Omitted += added.Omitted + len(added.Faults) - kept
}

// AddUnder is Add for an error whose pointers are relative to prefix.
func (l *List) AddUnder(prefix string, err error) {
	l.Add(Under(prefix, err))
}

// Ended reports whether the list holds an error that ends the request.
func (l *List) Ended() bool { return EndsRequest(l.Err()) }

// Err returns the gathered faults as one error, or nil if there are none.
func (l *List) Err() error {
	if l.all == nil {
		return nil
	}
	return l.all
}
