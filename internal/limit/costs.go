package limit

import "time"

// Cost is the price of one unit of some work that input can enlarge. Budget.Charge takes it before the work starts.
// A price is meant to be about the worst that one unit takes on one core of an ordinary server.
type Cost struct {
	// Doing names the work in a refusal: "compiling the regexp".
	Doing string
	// Time is how long the work runs without looking at the clock.
	Time time.Duration
	// Scratch is the bytes that it holds until it returns.
	Scratch int
	// Kept is the bytes that stay, for the rest of the request or in the cache.
	Kept int
}

// The table of costs. Each comment names the unit.
var (
	// A step of a spec or Composition, with patch sets expanded.
	CompiledStep = Cost{Doing: "compiling the steps", Kept: 1 << 10}
	// An item or key of either object of a server-side apply, which becomes a member of several field sets.
	AppliedValue = Cost{Doing: "applying the configuration", Time: 1200 * time.Nanosecond}
	// An item of a set or list map in an apply, times the logarithm of the list's length: the items are sorted by their keys.
	AppliedItemStep = Cost{Doing: "applying to so long a merged list", Time: 800 * time.Nanosecond}
	// An item or key of a spec, Composition or schema, which is copied for the cache.
	FrozenValue = Cost{Doing: "reading the input", Time: 500 * time.Nanosecond}
	// An item or key of a spec or Composition, which kin-openapi checks against the API's description.
	DescribedValue = Cost{Doing: "checking the input's fields", Time: 1200 * time.Nanosecond}
)

// Regular expressions.
var (
	// A byte of an expression, which is parsed to vet it, to measure it and to compile it.
	RegexpByte = Cost{Doing: "compiling the regexp", Time: 3 * time.Microsecond, Scratch: 512}
	// A class such as \pL, which the parser spells out and may fold.
	RegexpUnicodeClass = Cost{Doing: "compiling the regexp", Time: 500 * time.Microsecond, Scratch: 16 << 10}
	// A rune of a range under (?i).
	RegexpFoldedRune = Cost{Doing: "ignoring case in the regexp's ranges", Time: 100 * time.Nanosecond}
	// An instruction of the program, with repeats spelt out.
	RegexpInstruction = Cost{Doing: "compiling the regexp", Time: time.Microsecond, Scratch: 256, Kept: 96}
	// An instruction times a group: a running match has a slot for each.
	RegexpGroupSlot = Cost{Doing: "matching the regexp's groups", Scratch: 16}
	// A rune that bounds a range of a class.
	RegexpClassRune = Cost{Doing: "compiling the regexp", Kept: 4}
	// A compiled expression, beside its instructions.
	Regexp = Cost{Doing: "compiling the regexp", Kept: 512}
)

// Compiling CEL.
var (
	// A byte of an expression.
	CELByte = Cost{Doing: "parsing the CEL expression", Time: 10 * time.Microsecond}
	// A node of the parsed expression, with macros expanded.
	CELNode = Cost{Doing: "compiling the CEL expression", Time: 10 * time.Microsecond, Kept: 128}
	// A type variable times a comparison of types, before each of which the checker copies all that it has inferred.
	CELInference = Cost{Doing: "checking the CEL expression's types", Time: 130 * time.Nanosecond}
	// A node times the size of the largest type, times its depth squared: the checker prints types to compare them.
	CELTypeStep = Cost{Doing: "checking the CEL expression's deeply nested types", Time: 2 * time.Nanosecond}
	// A compiled expression, beside its nodes.
	CELProgram = Cost{Doing: "compiling the CEL expression", Kept: 512}
)

// CELUnit is a unit of --max-cel-cost in one call, which cannot be interrupted.
var CELUnit = Cost{Doing: "one call of the CEL expression", Time: 400 * time.Nanosecond}

// Running CEL is charged to --max-cel-cost. A unit is one call, or one item or key gone through.
const (
	// CELBytesPerUnit is how much text a unit goes through or builds.
	CELBytesPerUnit = 32
	// CELRegexpStepsPerUnit is how many steps of a match a unit takes, if every one that could be taken is.
	CELRegexpStepsPerUnit = 128
	// CELDigitPairsPerUnit prices a quantity by the square of its digits, with the exponent spelt out.
	CELDigitPairsPerUnit = 1000
	// CELUnitsPerYAMLByte is for fromYAML, which may take hundreds of bytes of memory for each that it reads.
	CELUnitsPerYAMLByte = 4
	// CELUnitsPerLiteralKey is for a map literal, which CEL goes through by reflection.
	CELUnitsPerLiteralKey = 16
	// CELUnitsPerNewItem is for an item of lists.range.
	CELUnitsPerNewItem = 2
	// CELUnitsPerOpaqueValue is for a URL, a quantity and the like, whose size cannot be asked.
	CELUnitsPerOpaqueValue = 16
	// CELUnitsPerRule is for running and reporting a rule, even one such as `false`.
	CELUnitsPerRule = 10
)

// Schemas.
var (
	// An object of an OpenAPI schema, once for each reference that leads to it or to another above it.
	SchemaNode = Cost{Doing: "reading the schema", Time: 2 * time.Microsecond, Kept: 384}
	// A key or item of a CRD's schema, which Kubernetes' libraries decode, convert and vet.
	StructuralKey = Cost{Doing: "reading the schema", Time: 8 * time.Microsecond}
	// A byte that those libraries decode again, as they do all that is under items at each level.
	StructuralByte = Cost{Doing: "reading the deeply nested schema", Time: 30 * time.Nanosecond}
	// An item or key of a document that is copied for a library, or defaulted and pruned.
	CopiedValue = Cost{Doing: "preparing the document for its schema", Time: 300 * time.Nanosecond}
	// A byte of the file in --schema-dir that holds a definition.
	CatalogByte = Cost{Doing: "reading the definition", Time: 30 * time.Nanosecond}
	// The root or an embedded resource, each of which gets a copy of ObjectMeta.
	ObjectMeta = Cost{Doing: "declaring the schema's embedded resources", Time: time.Millisecond, Scratch: 80 << 10}
	// A byte of a string whose format a library checks, at worst with a regexp.
	FormatByte = Cost{Doing: "checking the string's format", Time: 400 * time.Nanosecond}
)

// JSON Schema.
var (
	// An item or key of a schema, which is copied and checked against the draft.
	JSONSchemaValue = Cost{Doing: "reading the JSON Schema", Time: 5 * time.Microsecond, Kept: 192}
	// An object or a boolean of a schema, which may become a compiled schema, its meter and its shape.
	JSONSchemaObject = Cost{Doing: "compiling the JSON Schema", Time: 40 * time.Microsecond, Kept: 1536}
	// A byte of the pointer to such an object, which the library keeps in several forms.
	JSONSchemaPointerByte = Cost{Doing: "compiling the JSON Schema", Time: 50 * time.Nanosecond, Kept: 3}
	// A subschema or reference times another: the library looks each up in a list.
	JSONSchemaPair = Cost{Doing: "compiling the JSON Schema", Time: 2 * time.Nanosecond}
	// An object times an $id, or a reference to an unusual place: for each the library goes through all that it knows.
	JSONSchemaLookUp = Cost{Doing: "resolving the JSON Schema's references", Time: 50 * time.Nanosecond}
	// A byte of a pointer times the schema's depth: pointers are built a segment at a time.
	JSONSchemaNameByte = Cost{Doing: "compiling the deeply nested JSON Schema", Time: 5 * time.Nanosecond}
	// A byte of the base URL of a reference or an $id.
	JSONSchemaURLByte = Cost{Doing: "resolving the JSON Schema's references", Time: 20 * time.Nanosecond, Scratch: 1}
	// A container in an array of a schema times the array's values: the draft may forbid repeats.
	JSONSchemaItemPair = Cost{Doing: "comparing the items of the JSON Schema's arrays", Time: 100 * time.Nanosecond}
	// A value under const or enum, or 32 digits of one: numbers are compared as fractions.
	JSONSchemaComparison = Cost{Doing: "comparing a value with an enum", Time: time.Microsecond}
	// A key or item at each open level of a check, where unevaluatedProperties or unevaluatedItems is used.
	JSONSchemaUnevaluated = Cost{Doing: "tracking unevaluated keys and items", Scratch: 32}
)
