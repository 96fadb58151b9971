package wire

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/service/held"
)

// ProblemWriter writes a failure as the problem that it would be if it were a request's.
type ProblemWriter func(w *document.Writer, failure error, query Query)

// Batch answers a PatchBatchRequest with a BatchReply.
func Batch(problem ProblemWriter) Operation {
	return func(ctx context.Context, s *service.Service, body document.Value, query Query) (Reply, error) {
		request := service.ReadPatchRequest(body)
		compiled, err := s.CompilePatch(ctx, request, query.Options)
		if shape := checkBatch(s, "PatchBatchRequest", body); shape != nil {
			return Reply{}, joinFaults(shape, err)
		}
		if err != nil {
			return Reply{}, err
		}
		batch := s.NewBatch(ctx, compiled, query.Options)
		b := batchWriter{Batch: batch, problem: problem, query: query}
		return b.run(s, body, "", func(given service.Documents) (*patch.Result, error) {
			return batch.Run(given.Or(request.Documents))
		})
	}
}

// HeldBatch answers a SpecBatchRequest with a BatchReply.
func HeldBatch(spec *held.Spec, problem ProblemWriter) Operation {
	return func(ctx context.Context, s *service.Service, body document.Value, query Query) (Reply, error) {
		if err := checkBatch(s, "SpecBatchRequest", body); err != nil {
			return Reply{}, err
		}
		batch := s.NewBatch(ctx, spec.Patch, query.Options)
		b := batchWriter{Batch: batch, problem: problem, query: query}
		return b.run(s, body, spec.Revision, func(given service.Documents) (*patch.Result, error) {
			return spec.RunBy(given, batch.Run)
		})
	}
}

// checkBatch checks a body but for its items, each of which fails alone.
func checkBatch(s *service.Service, schema string, body document.Value) error {
	if body.Get("items").Kind() == document.Array {
		body = body.With("items", document.NewArray())
	}
	return apispec.CheckEnvelope(s.Limits(), schema, body)
}

// batchWriter writes each item's outcome as soon as it has one, so that a batch keeps only the text of its reply.
type batchWriter struct {
	*service.Batch
	problem ProblemWriter
	query   Query
}

func (b batchWriter) run(s *service.Service, body document.Value, revision string, runItem func(service.Documents) (*patch.Result, error)) (Reply, error) {
	items := body.Get("items")
	results := document.NewWriter(make([]byte, 0, items.Size()), s.Limits().ReplyBytes())
	results.Open('[')
	failed := 0
	for _, item := range items.Items() {
		before := len(results.Bytes())
		var result *patch.Result
		given, err := readDocuments(item)
		if err == nil {
			result, err = runItem(given)
		}
		if err != nil {
			failed++
		}
		b.write(results, result, err)
		if results.Overflowed() {
			return Reply{}, s.Limits().ReplyTooLarge()
		}
		if err := b.GoOn(err, len(results.Bytes())-before); err != nil {
			return Reply{}, err
		}
	}
	results.Close(']')
	write := func(w *document.Writer) {
		w.Open('{').OptionalString("revision", revision).Key("results").Join(results).Close('}')
	}
	return Reply{Write: write, Items: items.Len(), FailedItems: failed}, nil
}

func (b batchWriter) write(w *document.Writer, result *patch.Result, failure error) {
	w.Open('{')
	if failure != nil {
		b.problem(w.Key("error"), failure, b.query)
	} else {
		writePatch(w, result, b.query)
	}
	w.Close('}')
}
