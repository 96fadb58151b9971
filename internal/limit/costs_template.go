package limit

import "time"

// The costs of Go templates. Each comment names the unit. The functions that a template calls are priced by
// their arguments, in the package that runs them.
var (
	// A word of a template's text, which may become a node of its tree.
	TemplateWord = Cost{Doing: "parsing the template", Time: 500 * time.Nanosecond, Kept: 160}
	// An action. The parser recurses once for each block that is open.
	TemplateAction = Cost{Doing: "parsing the template", Scratch: 1 << 10, Kept: 256}
	// A declaration and a use of a variable. The parser searches all declarations at each use.
	TemplateVariablePair = Cost{Doing: "parsing the template", Time: 2 * time.Nanosecond}
)
