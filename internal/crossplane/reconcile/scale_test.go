package reconcile_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

const networkXR = `{"apiVersion":"example.org/v1","kind":"XNetwork","metadata":{"name":"net","uid":"u-1"},
	"spec":{"crossplane":{},"region":"eu-west-1","id":"net-1","tags":{"team":"core"}}}`

func subnetTemplate(i int) string {
	return fmt.Sprintf(`{"name":"subnet-%[1]d","base":{"apiVersion":"ec2.example.org/v1","kind":"Subnet","spec":{"forProvider":{"cidr":"10.0.0.0/24"}}},
		"connectionDetails":[{"name":"id-%[1]d","type":"FromFieldPath","fromFieldPath":"status.atProvider.id"}],
		"patches":[{"fromFieldPath":"spec.region","toFieldPath":"spec.forProvider.region"},
		{"fromFieldPath":"spec.tags","toFieldPath":"spec.forProvider.tags"},
		{"fromFieldPath":"spec.id","toFieldPath":"metadata.labels[example.org/subnet]","transforms":[{"type":"string","string":{"fmt":"%%s-%[1]d"}}]},
		{"type":"ToCompositeFieldPath","fromFieldPath":"status.atProvider.id","toFieldPath":"status.subnets.s%[1]d"}]}`, i)
}

func observedSubnet(i int) string {
	return fmt.Sprintf(`{"apiVersion":"ec2.example.org/v1","kind":"Subnet",
		"metadata":{"name":"net-%[1]d","annotations":{"crossplane.io/composition-resource-name":"subnet-%[1]d"}},
		"spec":{"forProvider":{"cidr":"10.0.0.0/24","region":"eu-west-1"}},
		"status":{"atProvider":{"id":"subnet-%[1]d"},"conditions":[{"type":"Synced","status":"True"},{"type":"Ready","status":"True"}]}}`, i)
}

func repeat(n int, item func(int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ",")
}

func stepOf(templates string) string {
	return `{"step":"s","functionRef":{"name":"f"},"input":{"apiVersion":"pt.fn.crossplane.io/v1beta1","resources":[` + templates + `]}}`
}

func bodyOf(steps, observed string) string {
	return `{"composite":` + networkXR + `,"composition":{"spec":{"pipeline":[` + steps + `]}},"observed":[` + observed + `]}`
}

func manyResources(n int) string {
	return bodyOf(stepOf(repeat(n, subnetTemplate)), repeat(n, observedSubnet))
}

// manySteps has each step work on a resource and fields of its own. A step copies each object that it changes,
// since no function may change its request.
func manySteps(n int) string {
	return bodyOf(repeat(n, func(i int) string {
		template := fmt.Sprintf(`{"name":"subnet-%d","base":{"apiVersion":"ec2.example.org/v1","kind":"Subnet"},"patches":[{"fromFieldPath":"spec.id"}]}`, i)
		return stepOf(template) + `,{"step":"r","functionRef":{"name":"function-auto-ready"}}`
	}), repeat(n, observedSubnet))
}

func manyTemplatesOnOneResource(n int) string {
	return bodyOf(stepOf(subnetTemplate(0)+","+repeat(n, func(i int) string {
		return fmt.Sprintf(`{"name":"subnet-0","patches":[{"fromFieldPath":"spec.id","toFieldPath":"spec.tags.t%d"}]}`, i)
	})), "")
}

func call(tb testing.TB, s *service.Service, text string, options wire.Query, buffer []byte) {
	body, err := wire.ReadBody(s.Limits(), text, document.JSON, nil)
	if err != nil {
		tb.Fatal(err)
	}
	reply, err := wire.Render(tb.Context(), s, body, options)
	if err != nil {
		tb.Fatal(err)
	}
	w := document.NewWriter(buffer, s.Limits().ReplyBytes())
	if reply.Write(w); w.Overflowed() {
		tb.Fatal("the reply is too large")
	}
}

func TestMemoryGrowsInStepWithTheComposition(t *testing.T) {
	allocated := func(body string) float64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		call(t, newService(), body, untilSettled, nil)
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc - before.TotalAlloc)
	}
	allocated(manyResources(1)) // what is loaded once must not count
	for name, body := range map[string]func(int) string{
		"resources": manyResources, "steps": manySteps, "templates on one resource": manyTemplatesOnOneResource,
	} {
		if growth := allocated(body(800)) / allocated(body(100)); growth > 11 {
			t.Errorf("8 times the %s take %.1f times the memory", name, growth)
		}
	}
}

func TestTemplatesCountAgainstTheLimitOnSteps(t *testing.T) {
	s := newService()
	s.Limits().Steps = 10
	templates := repeat(11, func(i int) string { return fmt.Sprintf(`{"name":"r%d","base":{"kind":"A"}}`, i) })
	_, err := wire.Render(t.Context(), s, documenttest.Parse(t, bodyOf(stepOf(templates), "")), wire.Query{})
	if err == nil || fault.From(err).Limit != "max-steps" {
		t.Errorf("got %v, want the limit on steps", err)
	}
}

var untilSettled = wire.Query{Options: service.Options{Settle: true}}

func TestNestedXRsShareOneBudget(t *testing.T) {
	composing := func(xrKind, resourceKind string, n int) string {
		return fmt.Sprintf(`{"spec":{"compositeTypeRef":{"apiVersion":"example.org/v1","kind":%q},"resources":[%s]}}`, xrKind,
			repeat(n, func(int) string {
				return fmt.Sprintf(`{"base":{"apiVersion":"example.org/v1","kind":%q}}`, resourceKind)
			}))
	}
	for siblings, wantLimit := range map[int]string{1: "", 40: "max-document-bytes"} {
		s := newService()
		s.Limits().DocumentBytes = 256 << 10
		body := fmt.Sprintf(`{"composite":%s,"composition":%s,"compositions":[%s]}`,
			networkXR, composing("XNetwork", "XZone", siblings), composing("XZone", "Subnet", 20))
		_, err := wire.Render(t.Context(), s, documenttest.Parse(t, body), desiredOnly)
		if (err != nil) != (wantLimit != "") || err != nil && fault.From(err).Limit != wantLimit {
			t.Errorf("%d nested XRs give %v, want the limit %q", siblings, err, wantLimit)
		}
	}
}

var desiredOnly = wire.Query{Options: service.Options{SkipObjects: true, Trace: trace.None}}

func TestAllocationsOfACachedComposition(t *testing.T) {
	const resources, mostPerResource = 32, 70
	s, body, buffer := newService(), manyResources(resources), make([]byte, 0, 1<<20)
	if got := testing.AllocsPerRun(5, func() { call(t, s, body, desiredOnly, buffer) }); got > resources*mostPerResource {
		t.Errorf("%.0f allocations for each resource, want at most %d", got/resources, mostPerResource)
	}
}

func BenchmarkRender(b *testing.B) {
	for _, c := range []struct {
		name    string
		body    string
		options wire.Query
		cached  bool
	}{
		{"4 resources, desired only", manyResources(4), desiredOnly, true},
		{"32 resources, desired only", manyResources(32), desiredOnly, true},
		{"32 resources, desired only, not cached", manyResources(32), desiredOnly, false},
		{"32 resources, objects and trace", manyResources(32), wire.Query{}, true},
		{"32 resources, settle", manyResources(32), untilSettled, true},
		{"3200 resources, objects and trace", manyResources(3200), wire.Query{}, true},
	} {
		b.Run(c.name, func(b *testing.B) {
			s, buffer := newService(), make([]byte, 0, 1<<20)
			b.ReportAllocs()
			for b.Loop() {
				if !c.cached {
					s = newService()
				}
				call(b, s, c.body, c.options, buffer)
			}
		})
	}
}
