package cli

import (
	"maps"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/service/held"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// applySpecFile puts the rules and the fixed documents of a Spec into the request that the flags have made.
func (c *patchCommand) applySpecFile(s *session, origins workspace.Origins, given service.PatchRequest) (service.PatchRequest, error) {
	whole := origins["/spec"]
	own := workspace.Origins{}
	file, err := s.files.ResolveSpec(whole, own)
	if err != nil {
		return given, err
	}
	if err := held.CheckFile(s.service.Limits(), file); err != nil {
		for _, located := range own.PlaceAllIn(whole, err) {
			s.stderr.tell(located)
		}
		return given, errReported
	}
	// These stand in for what is read later, and may not meet a fixed document.
	if c.Sources != "" {
		given.Source = document.NewNull()
	}
	if len(c.targets()) > 0 {
		given.TargetText = new("")
	}
	request, err := held.Request(file, given)
	if err != nil {
		return given, misusef("%s", fault.From(err).Faults[0].Message)
	}
	request.TargetText = nil
	maps.Copy(origins, own)
	s.strict = s.strict || file.Get("strict").IsTrue()
	return request, nil
}
