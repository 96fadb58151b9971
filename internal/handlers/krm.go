package handlers

import (
	"net/http"

	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/krm"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// runKRMFunction is the one route whose failure is not a problem: an orchestrator wants its ResourceList back.
func runKRMFunction(x *exchange) error {
	if err := x.readOptions(); err != nil {
		return err
	}
	media, err := readMediaType(x.request.Header)
	if err != nil {
		return err
	}
	if media.boundary != "" {
		return fault.New(fault.UnsupportedMediaType, "", "a ResourceList is one document; send it as application/json or application/yaml")
	}
	text, err := x.readText()
	if err == nil {
		err = x.holdYAML(text, yaml.EstimateValues(text))
	}
	if err != nil {
		return err
	}
	outcome, err := x.handler.service.KRM(x.span.Context(), krm.Request{Text: text, Format: media.format}, x.options.Options)
	if err != nil {
		return err
	}
	x.outcome.Trace = &trace.Trace{Entries: outcome.Steps}
	x.outcome.Code = outcome.Failure
	status := http.StatusOK
	if outcome.Failure != "" {
		status = http.StatusUnprocessableEntity
	}
	return x.sendIfRoom(status, contentTypes[outcome.Format], outcome.Text)
}
