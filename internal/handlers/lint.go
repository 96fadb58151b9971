package handlers

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// lint runs nothing, so no option bears on it.
func (h *Handler) lint(ctx context.Context, body document.Value, _ service.Options) (*service.LintReply, error) {
	return h.service.Lint(ctx, body)
}
