package fault_test

import (
	"testing"

	"github.com/patchbay-dev/patchbay/internal/fault"
)

func TestAListKeepsSomeFaultsAndCountsTheRest(t *testing.T) {
	var faults fault.List
	if faults.Add(nil); faults.Err() != nil {
		t.Fatal("nothing was added")
	}
	for range fault.MaxFaults + 3 {
		faults.AddUnder("/spec", fault.Invalid("/0", "wrong"))
	}
	if all := fault.From(faults.Err()); len(all.Faults) != fault.MaxFaults || all.Omitted != 3 || all.Faults[0].Pointer != "/spec/0" {
		t.Errorf("got %+v", all)
	}
}

func TestALimitTakesThePlaceOfOtherFaults(t *testing.T) {
	var faults fault.List
	for _, code := range []fault.Code{fault.InvalidRequest, fault.LimitExceeded, fault.InvalidRequest, fault.Canceled} {
		faults.Add(fault.New(code, "", "%s", code))
	}
	if err := faults.Err(); !faults.Ended() || fault.From(err).Code != fault.LimitExceeded || err.Error() != "limit_exceeded" {
		t.Errorf("got %v", err)
	}
}
