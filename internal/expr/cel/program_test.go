package cel_test

import (
	"context"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/expr/cel"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

const value = `{"z": 9007199254740993, "m": {"y": 1.50, "b": null}, "l": [3, 1, 2], "e": [], "s": "a-b", "u": 18446744073709551615, "huge": 123456789012345678901234567890}`

func eval(t *testing.T, text string) (document.Value, error) {
	t.Helper()
	program, err := cel.CompileTransform(documenttest.Budget(), text)
	if err != nil {
		return document.Value{}, err
	}
	return program.Eval(documenttest.Budget(), cel.Documents{}, documenttest.Parse(t, value))
}

func TestResults(t *testing.T) {
	for text, want := range map[string]string{
		"value.z + 2":       `9007199254740995`,
		"value.u":           `18446744073709551615`,
		"[value.m]":         `[{"y":1.50,"b":null}]`,
		"value.m.map(k, k)": `["y","b"]`,
		"{'d': 1, 'c': 2, 'b': 3, 'a': 4}.map(k, k)":                      `["a","b","c","d"]`,
		"{value.s: 1, 'k': [null]}":                                       `{"a-b":1,"k":[null]}`,
		"value.m == {'b': null, 'y': 1.5}":                                `true`,
		"{'b': null, 'y': 1.5} == value.m":                                `true`,
		"value.l != [3, 1, 2.0] || value.m == null":                       `false`,
		"'y' in value.m && 2 in value.l && has(value.m.b)":                `true`,
		"value.?absent.x.orValue('none')":                                 `"none"`,
		"optional.ofNonZeroValue(value.e).hasValue()":                     `false`,
		"value.l.sort() + value.l.slice(0, 1)":                            `[1,2,3,3]`,
		"lists.range(3000).all(i, value.s.matches('^[\\\\pL-]{1,256}$'))": `true`,
		"lists.range(3000).all(i, 'a-b'.matches(value.s))":                `true`,
		"true || value.s.matches('(')":                                    `true`,
		"value.?absent.or(value.?s).optMap(s, s + '!').value()":           `"a-b!"`,
		"value.l.sortBy(i, -i).reverse()":                                 `[1,2,3]`,
		"[value.l, [1]].flatten().distinct().size()":                      `3`,
		"value.l.exists(i, i > 2.5) && value.l.all(i, i > 0)":             `true`,
		"math.greatest(value.l) * int(math.ceil(value.m.y))":              `6`,
		"value.s.split('-').join('+').upperAscii()":                       `"A+B"`,
		"'%s=%d'.format([value.s, value.l[0]])":                           `"a-b=3"`,
		"value.s.matches('^a.b$') && !matches(value.s, 'c')":              `true`,
		"value.s.indexOf('b') + value.s.lastIndexOf('a', 1)":              `2`,
		"toJSON(fromYAML('b: yes\\na: 0x10'))":                            `"{\"b\":true,\"a\":16}"`,
		`toYAML(fromJSON('{"k": ["no"]}'))`:                               `"k:\n- \"no\"\n"`,
		"timestamp('2026-01-01T00:00:00Z') + duration('1h')":              `"2026-01-01T01:00:00Z"`,
		"timestamp('2026-01-01T05:00:00Z').getHours()":                    `5`,
		"type(value.m) == map && type(value.l) == list":                   `true`,
		"lists.range(20000).map(i, i * 2).filter(i, i in value.l).size()": `1`,
	} {
		if got, err := eval(t, text); err != nil || got.String() != want {
			t.Errorf("%s: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestFailures(t *testing.T) {
	for text, want := range map[string]fault.Code{
		"value +":                  fault.InvalidRequest,
		"now()":                    fault.InvalidRequest,
		strings.Repeat("1+", 6000): fault.InvalidRequest,
		"value.z * value.z":        fault.StepFailed,
		"value.huge":               fault.StepFailed,
		"1.0 / 0.0":                fault.StepFailed,
		"{1: 2}":                   fault.StepFailed,
		"int":                      fault.StepFailed,
		"fromJSON(value.s)":        fault.StepFailed,
		"fromJSON(value.l)":        fault.StepFailed,
		"value.l.join(value.z)":    fault.StepFailed,
		"value.s.matches('(')":     fault.StepFailed,
		"optional.of(1)" + strings.Repeat(".optMap(a, a)", 30):                                         fault.InvalidRequest,
		"[" + strings.Repeat("[] + [], ", 1100) + "1]":                                                 fault.LimitExceeded,
		"[2]" + strings.Repeat(".map(a, "+strings.Repeat("[", 25)+"a"+strings.Repeat("]", 25)+")", 20): fault.LimitExceeded,
		"lists.range(9000).distinct()":                                                                 fault.LimitExceeded,
		"['ab']" + strings.Repeat(".map(s, s + s)", 30):                                                fault.LimitExceeded,
		"[[1]]" + strings.Repeat(".map(l, l + l)", 30):                                                 fault.LimitExceeded,
		"[1]" + strings.Repeat(".map(a, {a: a})", 30):                                                  fault.LimitExceeded,
	} {
		t.Run(text[:min(len(text), 30)], func(t *testing.T) {
			if _, err := eval(t, text); err == nil || fault.From(err).Code != want {
				t.Errorf("got %v, want %s", err, want)
			}
		})
	}
}

// busyServer never has a turn to give.
type busyServer struct{}

func (busyServer) BeginHeavyWork(context.Context) error {
	return limit.Overloaded("max-heavy-requests", "the server is busy")
}

func (busyServer) CheckMemory(*limit.Limits, int) error { return nil }

func TestABusyServerIsNotAFailureOfTheExpression(t *testing.T) {
	program, err := cel.CompileTransform(documenttest.Budget(), "value.matches('a{100}b')")
	if err != nil {
		t.Fatal(err)
	}
	budget := documenttest.Budget().WithPermit(busyServer{})
	_, err = program.Eval(budget, cel.Documents{}, document.NewString(strings.Repeat("c", 100_000)))
	if err == nil || fault.From(err).Code != fault.Overloaded {
		t.Errorf("got %v, want the code %s", err, fault.Overloaded)
	}
}
