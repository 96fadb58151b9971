package playground

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// A page cannot usefully show more than this.
const longestText = limit.Bytes(2 << 20)

// aids does the operations that only the page calls. They are no part of the public API.
type aids struct {
	limits *limit.Limits
	permit limit.Permit
}

func (a aids) reader() yaml.Reader { return yaml.Reader{Limits: a.limits} }

// text returns a field of a request, once it is the request's turn to parse that much.
func (a aids) text(ctx context.Context, request document.Value, field string) (string, error) {
	const workPerByte = 16
	given := request.Get(field)
	if given.Kind() != document.String {
		return "", fault.Invalid("/"+field, "%s must be a string", field)
	}
	if len(given.Str()) > int(longestText) {
		return "", tooLongToShow()
	}
	return given.Str(), limit.NewBudget(ctx, a.limits).WithPermit(a.permit).Work(workPerByte * len(given.Str()))
}

func tooLongToShow() error {
	return fault.New(fault.LimitExceeded, "", "the playground shows documents of up to %s; copy the request as curl", longestText)
}
