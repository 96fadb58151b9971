package engine

var mergesByPolicy = map[string]*Merge{
	"MergeObjects":                  {Keep: true},
	"MergeObject":                   {Keep: true},
	"MergeObjectsAppendArrays":      {Keep: true, Append: true},
	"ForceMergeObjects":             {},
	"ForceMergeObjectsAppendArrays": {Append: true},
	"AppendArray":                   {Append: true},
}

// readPolicy is the policy of a step that merges nothing.
type readPolicy struct {
	FromFieldPath string `json:"fromFieldPath"`
}

type policySettings struct {
	readPolicy
	ToFieldPath  string `json:"toFieldPath"`
	MergeOptions *struct {
		KeepMapValues bool `json:"keepMapValues"`
		AppendSlice   bool `json:"appendSlice"`
	} `json:"mergeOptions"`
}

func (p readPolicy) required() bool { return p.FromFieldPath == "Required" }

func (p policySettings) merge() *Merge {
	if o := p.MergeOptions; o != nil {
		return &Merge{Keep: o.KeepMapValues, Append: o.AppendSlice, Legacy: true}
	}
	return mergesByPolicy[p.ToFieldPath]
}
