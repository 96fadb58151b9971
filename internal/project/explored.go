package project

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/project/explore"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Explorer returns an explorer of a Composition's XRD, which takes values from the project's examples. It is nil if
// the project has no such XRD. An error is the XRD's, and points into the request at /definition.
func (p *Project) Explorer(limits *limit.Limits, composition workspace.Document, options explore.Options) (*explore.Explorer, error) {
	xrd := p.XRDOf(composition)
	if !xrd.Exists() {
		return nil, nil
	}
	// A Composition that reads what only a claim brings is not meant for a bare XR.
	text := p.TextOf(composition)
	options.Claims = strings.Contains(text, "claimRef") || strings.Contains(text, "crossplane.io/claim-")
	options.Examples = workspace.Values(p.ExamplesFor(xrd))
	apiVersion, _ := object.TypeOf(composition.Dig("spec", "compositeTypeRef"))
	explorer, err := explore.New(limits, xrd.Value, apiVersion, options)
	return explorer, fault.Under("/definition", err)
}
