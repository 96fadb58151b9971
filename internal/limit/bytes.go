package limit

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Bytes is a size that reads and prints as "16MiB".
type Bytes int

// Binary units.
const (
	KiB Bytes = 1 << 10
	MiB Bytes = 1 << 20
	GiB Bytes = 1 << 30
)

var units = []struct {
	name string
	size Bytes
}{{"Gi", GiB}, {"Mi", MiB}, {"Ki", KiB}}

func (b Bytes) String() string {
	for _, unit := range units {
		if b != 0 && b%unit.size == 0 {
			return fmt.Sprintf("%d%sB", b/unit.size, unit.name)
		}
	}
	return fmt.Sprintf("%d bytes", int(b))
}

// UnmarshalText reads a count of bytes, or one of KiB, MiB or GiB. As in Kubernetes, the B is optional.
func (b *Bytes) UnmarshalText(text []byte) error {
	digits := strings.TrimSuffix(string(text), "B")
	scale := Bytes(1)
	for _, unit := range units {
		if rest, ok := strings.CutSuffix(digits, unit.name); ok {
			digits = rest
			scale = unit.size
			break
		}
	}
	count, err := strconv.Atoi(digits)
	if err != nil || count < 0 || Bytes(count) > math.MaxInt/scale {
		return fmt.Errorf("%q is not a size such as 4096, 512KiB or 16MiB", text)
	}
	*b = Bytes(count) * scale
	return nil
}
