package trace

import (
	"reflect"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

func TestAReleasedTraceKeepsNothingOfItsRequest(t *testing.T) {
	record := New(Options{Level: Full}, new(limit.Defaults()), 1)
	value := document.NewString("private")
	entry := record.Begin(&Step{}, "bucket", "")
	record.AddRead(entry, &Read{Value: value})
	record.AddWrite(entry, &Write{Change: document.Change{After: value}})
	record.Diagnostics.Add(fault.Warning(fault.NoMatch, "", "nothing"))
	memory := []any{entry, &entry.Reads[0], &entry.Writes[0], &record.Diagnostics}

	record.Release()

	for _, part := range memory {
		if !reflect.ValueOf(part).Elem().IsZero() {
			t.Errorf("it still holds %+v", part)
		}
	}
}
