package service

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
)

// ReadPatchRequest takes the fields of a request from a document that spells them as api/openapi.yaml does.
func ReadPatchRequest(body document.Value) PatchRequest {
	request := PatchRequest{
		Documents:   ReadDocuments(body),
		Spec:        body.Get("spec"),
		AllowWrites: body.Get("allowWrites"),
		DenyWrites:  body.Get("denyWrites"),
		Redact:      body.Get("redact"),
		Schemas:     ReadSchemas(body),
		Select:      body.Get("select").Items(),
		WholeLists:  body.Get("wholeLists").IsTrue(),
	}
	if body.Get("aliases").Str() == "follow" {
		request.Aliases = edit.FollowAliases
	}
	return request
}

// ReadDocuments is ReadPatchRequest for the documents alone.
func ReadDocuments(body document.Value) Documents {
	documents := Documents{Source: body.Get("source"), Target: body.Get("target"), Environment: body.Get("environment")}
	if text := body.Get("targetText"); text.IsSet() {
		documents.TargetText = new(text.Str())
	}
	return documents
}

// ReadSchemas is ReadPatchRequest for the schemas alone.
func ReadSchemas(body document.Value) Schemas {
	return Schemas{Source: body.Dig("schemas", "source"), Target: body.Dig("schemas", "target")}
}
