package document_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"pgregory.net/rapid"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

var jsonReader = document.Reader{Limits: new(limit.Defaults())}

var badJSON = []struct {
	text, cause  string
	line, column int
}{
	{`{"a": 1,}`, "trailing comma", 1, 8},
	{"[1,\n 2,\n]", "trailing comma", 2, 3},
	{"{\"a\": 1,\n \"\\u0061\": 2}", `duplicate key "a"`, 2, 2},
	{`{'a': 1}`, "double quotes", 1, 2},
	{"{\n// note\n}", "comments", 2, 1},
	{`{"é": [1, 2`, "ends before", 1, 12},
	{`{} {}`, "more text", 1, 4},
	{`["\ud800x"]`, "surrogate", 1, 3},
	{"[\"\xff\"]", "UTF-8", 1, 3},
	{"[\"a\nb\"]", "invalid character", 1, 4},
	{`[01]`, "invalid character", 1, 3},
	{`[1.e3]`, "invalid character", 1, 4},
	{" ", "empty", 1, 2},
}

func assertSyntaxError(t *testing.T, err error, cause string, line, column int) {
	t.Helper()
	if err == nil {
		t.Fatal("the text was accepted")
	}
	if e := fault.From(err); e.Code != fault.MalformedBody || !strings.Contains(e.Faults[0].Message, cause) ||
		e.Faults[0].Line != line || e.Faults[0].Column != column {
		t.Errorf("got %s: %v; want %q at %d:%d", e.Code, err, cause, line, column)
	}
}

func TestBadJSONIsExplained(t *testing.T) {
	for _, c := range badJSON {
		t.Run(c.text, func(t *testing.T) {
			_, err := jsonReader.JSON(c.text)
			assertSyntaxError(t, err, c.cause, c.line, c.column)
		})
	}
}

// FuzzJSON holds our scanner to jsontext's verdict, and what it reads to encoding/json's reading.
func FuzzJSON(f *testing.F) {
	for _, c := range badJSON {
		f.Add(c.text)
	}
	f.Add(` {"a": [1, -0.5e+3, true, false, null, {}, []], "\u00e9\n": "\ud83d\ude80 \"q\" \\ \/ 日本"} `)
	f.Add(`{"long": [` + strings.Repeat(`{"k": "0123456789abcdef"}, `, 9) + `[[]]], "after": {"x": 1}}`)
	f.Add(wideObject(40).String())
	f.Fuzz(func(t *testing.T, text string) {
		v, err := jsonReader.JSON(text)
		if err != nil && fault.From(err).Code == fault.LimitExceeded {
			return
		}
		if valid := jsontext.Value(text).IsValid(); valid != (err == nil) {
			t.Fatalf("jsontext says valid is %t, and we say %v", valid, err)
		}
		if err != nil {
			return
		}
		rebuilt := rebuild(v)
		for _, written := range []string{v.String(), rebuilt.String()} {
			if !reflect.DeepEqual(decodePlainly(t, written), decodePlainly(t, text)) {
				t.Fatalf("%q came back as %q", text, written)
			}
		}
		if v.Count() != rebuilt.Count() || v.Depth() != rebuilt.Depth() {
			t.Fatalf("the scanner counts %d, %d deep; the tree has %d, %d deep", v.Count(), v.Depth(), rebuilt.Count(), rebuilt.Depth())
		}
	})
}

func decodePlainly(t *testing.T, text string) (data any) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&data); err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return data
}

// rebuild returns a copy in which no container is text any more.
func rebuild(v document.Value) document.Value {
	switch v.Kind() {
	case document.Array:
		var items []document.Value
		for _, item := range v.Items() {
			items = append(items, rebuild(item))
		}
		return document.NewArray(items...)
	case document.Object:
		var members []document.Member
		for key, value := range v.Members() {
			members = append(members, document.Field(key, rebuild(value)))
		}
		return document.NewObject(members...)
	default:
		return v
	}
}

func TestJSONRoundTrips(t *testing.T) {
	documenttest.Property(t, 300, documenttest.Values(4), func(t *rapid.T, v document.Value) {
		back := documenttest.Parse(t, v.String())
		if got := rebuild(back).String(); got != v.String() || back.Size() != v.Size() {
			t.Errorf("%s (size %d) came back as %s (size %d)", v, v.Size(), got, back.Size())
		}
	})
}

func TestLenientJSONKeepsTheLastOfAKey(t *testing.T) {
	v, err := jsonReader.LenientJSON(`[{"a": 1, "b": {"c": 1, "c": 2}, "a": [3]}]`)
	if want := `[{"a":[3],"b":{"c":2}}]`; err != nil || v.String() != want {
		t.Errorf("got %s, %v; want %s", v, err, want)
	}
}

func TestAFullWriterSaysSo(t *testing.T) {
	w := document.NewWriter(nil, 20)
	if w.Open('{').Key("a").Int(1).Key("b").Bool(true).Close('}'); w.Overflowed() || string(w.Bytes()) != `{"a":1,"b":true}` {
		t.Errorf("got %s", w.Bytes())
	}
	if w.String("one too many"); !w.Overflowed() {
		t.Errorf("%s fits in 20 bytes", w.Bytes())
	}
}
