package patch_test

import (
	"testing"

	"github.com/patchbay-dev/patchbay/internal/handlers/handlerstest"
)

func TestCases(t *testing.T) { handlerstest.RunCases(t, "testdata/*.yaml") }
