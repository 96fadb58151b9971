package edit_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/casetest"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

func open(t documenttest.T, text string, steps document.Value) *edit.File {
	t.Helper()
	file, err := edit.Open(documenttest.Reader(), text, document.Unknown, steps)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return file
}

type editCase struct {
	Name    string
	Text    string
	To      document.Value // the documents
	Follow  bool
	Steps   document.Value
	Want    string
	Anchors []string
	Error   string
}

func TestCases(t *testing.T) {
	casetest.Run(t, "testdata/*.yaml", func(t *testing.T, c editCase) {
		var changes []edit.Change
		for nth, value := range c.To.Items() {
			changes = append(changes, edit.Change{Document: nth, Value: value})
		}
		aliases := edit.KeepAliases
		if c.Follow {
			aliases = edit.FollowAliases
		}
		result, err := open(t, c.Text, c.Steps).Apply(documenttest.Budget(), changes, aliases)
		if err != nil || c.Error != "" {
			if err == nil || c.Error == "" || !strings.Contains(err.Error(), c.Error) {
				t.Fatalf("got the error %v, want %q", err, c.Error)
			}
			return
		}
		if result.Saved() != c.Want {
			t.Errorf("got  %q\nwant %q", result.Saved(), c.Want)
		}
		var anchors []string
		for _, anchor := range result.ChangedAnchors {
			anchors = append(anchors, anchor.Name)
		}
		if !slices.Equal(anchors, c.Anchors) {
			t.Errorf("changed anchors: got %v, want %v", anchors, c.Anchors)
		}
	})
}

func TestUTF16StaysUTF16(t *testing.T) {
	for saved, want := range map[string]string{
		"\xff\xfea\x00:\x00 \x001\x00": "\xff\xfea\x00:\x00 \x00\xe9\x00",
		"\x00a\x00:\x00 \x001":         "\x00a\x00:\x00 \x00\xe9",
	} {
		change := edit.Change{Path: document.Keys("a"), Value: document.NewString("é")}
		result, err := open(t, saved, document.Value{}).Apply(documenttest.Budget(), []edit.Change{change}, edit.KeepAliases)
		if err != nil || result.Saved() != want {
			t.Errorf("%q: got %+v and %v", saved, result, err)
		}
	}
}

func TestAListOnTheWayToAChangeKeepsItsOrder(t *testing.T) {
	changes := []edit.Change{
		{Path: document.Path{document.Index(0)}, Value: document.NewString("b")},
		{Path: document.Path{document.Index(1)}, Value: document.NewString("c")},
	}
	result, err := open(t, "- a # one\n- b # two\n", document.Value{}).Apply(documenttest.Budget(), changes, edit.KeepAliases)
	if err != nil || result.Text != "- b # one\n- c # two\n" {
		t.Errorf("got %+v and %v", result, err)
	}
}

func TestIndentationIsCharged(t *testing.T) {
	wide := document.NewArray(slices.Repeat([]document.Value{document.NewInt(1)}, 1000)...)
	indent := strings.Repeat(" ", 1000)
	for _, text := range []string{indent + "a: 1\n", "{\n" + indent + `"a": 1` + "\n}", indent + "a:\n" + indent + "- 2\n"} {
		budget := documenttest.Budget()
		budget.DocumentBytes = 100_000
		_, err := open(t, text, document.Value{}).Apply(budget, []edit.Change{{Path: document.Keys("a"), Value: wide}}, edit.KeepAliases)
		if err == nil || fault.From(err).Code != fault.LimitExceeded {
			t.Errorf("%q: got %v", strings.TrimSpace(text), err)
		}
	}
}

func TestRestyle(t *testing.T) {
	for text, want := range map[string]string{
		"a: 420\n":                     "a: 420 # new\n",
		"a: 1   # old\n":               "a: 1   # new\n",
		"a: | # old\n  # text\n":       "a: | # new\n  # text\n",
		"a: &l\n- x # item\n":          "a: &l # new\n- x # item\n",
		"a: [x,\n  z] # old\nb: 1 # b": "a: [x,\n  z] # new\nb: 1 # b",
		"{a: 1, b: \"x #\n z\"}\r\n":   "{a: 1, b: \"x #\n z\"} # new\r\n",
		"a:\nb: 1\n":                   "a: # new\nb: 1\n",
		"a: 1":                         "a: 1 # new",
		`{"a": 420}`:                   `{"a": 420}`,
	} {
		mark := edit.Mark{Path: document.Keys("a"), Comment: new("new")}
		result, err := open(t, text, document.Value{}).Restyle(documenttest.Budget(), []edit.Mark{mark})
		if err != nil || result.Text != want {
			t.Errorf("%q: got %+v and %v", text, result, err)
		}
	}
}
