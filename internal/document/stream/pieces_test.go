package stream_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
)

func documentsIn(t *rapid.T, text string) (documents []string) {
	reader := documenttest.Reader()
	reader.JSONStreams = true
	file, err := reader.Parse(text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	for _, node := range file.Documents {
		documents = append(documents, node.Value.String())
	}
	return documents
}

func TestThePiecesOfAFileHoldItsDocuments(t *testing.T) {
	yamlDocuments := rapid.SampledFrom([]string{
		"---\na: 1\n", "--- # note\n- b\n", "---\n", "---\n# only a comment\n", "---\r\na: 1\r\n", "--- {a: 1}\n",
		"---\ntext: |\n  ---\n  {}\n  {}\n", "---\n----: 1\n---x: 2\n", "---\na: 1\n...\n%YAML 1.1\n# note\n---\nb: 2\n",
	})
	jsonDocuments := rapid.SampledFrom([]string{"{\"a\":1}\n", "{\n  \"a\": {\n  }\n}\n", "{\"a\":[\n{\"b\":1},\n{\"b\":2}\n]}\r\n"})
	files := rapid.OneOf(rapid.SliceOfN(yamlDocuments, 0, 12), rapid.SliceOfN(jsonDocuments, 0, 12))
	cuts := 0
	documenttest.Property(t, 500, files, func(t *rapid.T, parts []string) {
		text := strings.Join(parts, "")
		var joined string
		var documents []string
		for piece, err := range stream.Pieces(strings.NewReader(text), rapid.IntRange(1, 60).Draw(t, "size"), math.MaxInt) {
			found := documentsIn(t, piece.Text)
			if err != nil || piece.LinesBefore != strings.Count(joined, "\n") || len(found) == 0 && !piece.IsWhole() {
				t.Fatalf("after %q comes %+v, %v", joined, piece, err)
			}
			if !piece.IsLast {
				cuts++
			}
			joined += piece.Text
			documents = append(documents, found...)
		}
		if joined != text || !slices.Equal(documents, documentsIn(t, text)) {
			t.Errorf("the pieces make %q, with %q", joined, documents)
		}
	})
	if cuts < documenttest.ShareOfRuns(200) {
		t.Errorf("only %d cuts were made", cuts)
	}
}

func TestADocumentWithNoEndIsRefused(t *testing.T) {
	var last error
	for _, last = range stream.Pieces(strings.NewReader(strings.Repeat("- a\n", 1000)), 10, 100) {
		continue
	}
	if !errors.Is(last, stream.ErrNoEnd) {
		t.Errorf("got %v", last)
	}
}
