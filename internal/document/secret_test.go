package document

import (
	"testing"
	"unsafe"
)

func TestTheMarkFollowsAValueAndChangesNothingElse(t *testing.T) {
	const text = `{"a":{"pw":"x\u00e9\n","n":1.50},"b":[1]}`
	plain := FromJSON(text)
	marked := plain.MarkChildren(func(segment Segment, child Value) Value {
		if segment.Key == "a" {
			return child.AsSecret()
		}
		return child
	})
	if plain.HoldsSecret() || !marked.HoldsSecret() || marked.IsSecret() {
		t.Error("only the copy should hold a secret, and not be one")
	}
	if marked.String() != text || marked.Dig("a", "pw").Size() != plain.Dig("a", "pw").Size() || !Equal(plain, marked) {
		t.Errorf("the mark changed the value to %s", marked)
	}

	moved := marked.WithAt(Path{Key("b"), Index(1)}, marked.Dig("a", "n")).WithAt(Keys("a", "new"), NewInt(1))
	if got, want := moved.Redacted().String(), `{"a":"(secret)","b":[1,"(secret)"]}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if moved.Without("a", "b").HoldsSecret() {
		t.Error("the secrets are gone, and the document still holds one")
	}
}

func TestAValueIsFourWords(t *testing.T) {
	if size := unsafe.Sizeof(Value{}); size > 32 {
		t.Errorf("a Value takes %d bytes", size)
	}
}
