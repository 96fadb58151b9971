package patchtransform

import (
	"fmt"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// reportBlocked tells of a resource that is not made. The last of its entries is the patch that blocked it.
func (r *run) reportBlocked(name string, entries []trace.Entry) {
	index := len(entries) - 1
	r.response.AddResult(pipeline.SeverityWarning,
		"not adding new composed resource %.500q to desired state because %q patch at index %d has 'policy.fromFieldPath: Required': %s",
		name, entries[index].Step.Type, index, describeMissing(&entries[index]))
}

// reportIgnoredPolicies tells of the Required patches that were skipped because their resource exists.
func (r *run) reportIgnoredPolicies(t *Template, entries []trace.Entry) {
	for i := range entries {
		entry := &entries[i]
		if entry.Code != trace.CodeSourceMissing || r.specs.of(&entry.Step).Dig("policy", "fromFieldPath").Str() != "Required" {
			continue
		}
		r.response.AddResult(pipeline.SeverityWarning,
			"cannot render composed resource %.500q %q patch at index %d: ignoring 'policy.fromFieldPath: Required' because 'to' resource already exists: %s",
			t.Name, entry.Step.Type, i, describeMissing(entry))
	}
}

func describeMissing(entry *trace.Entry) string {
	if read, found := missingRead(entry); found {
		return fmt.Sprintf("%.500s: no such field", read.MissingAt)
	}
	return entry.Message
}
