package runner

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
	"text/template"
	"time"

	"github.com/Masterminds/sprig/v3"
)

// row gives some functions their price. A function that no row names cannot be called.
type row struct {
	names string
	price price
	body  body // nil to call the library's function; otherwise only its signature is used
}

// libraryRows are the functions of sprig and text/template that run as they are.
func libraryRows() []row {
	return []row{
		{names: "hello default empty coalesce all any ternary plural typeOf typeIs typeIsLike kindOf kindIs", price: shallow},
		{names: "first mustFirst last mustLast hasPrefix hasSuffix trimPrefix trimSuffix trim trunc substr", price: shallow},
		{names: "append push mustAppend mustPush prepend mustPrepend rest mustRest initial mustInitial", price: copying},
		{names: "reverse mustReverse concat chunk mustChunk pluck pick omit unset", price: copying},
		{names: "slice mustSlice", price: slicing},
		{names: "compact mustCompact toStrings sortAlpha", price: growing(1, printedBytesPerItem+bytesPerItem)},
		{names: "uniq mustUniq without mustWithout", price: pairwise},
		{names: "has mustHas", price: finding},
		{names: "deepCopy mustDeepCopy", price: cloned},

		{names: "atoi int int64 float64 toDecimal add1 add sub div mod mul max biggest min maxf minf", price: converting},
		{names: "ceil floor round duration", price: converting},
		{names: "deepEqual unixEpoch", price: sameSize},
		{names: "add1f addf subf divf mulf", price: decimal},
		{names: "until", price: counting(bytesPerItem, untilSpan)},
		{names: "untilStep", price: counting(bytesPerItem, untilStepSpan)},
		{names: "seq", price: counting(4*bytesPerItem, seqSpan)},

		{names: "print println cat toString squote abbrev abbrevboth b64dec b32dec decryptAES", price: sameSize},
		{names: "base dir clean ext isAbs osBase osDir osClean osExt osIsAbs", price: sameSize},
		{names: "sha1sum sha256sum sha512sum adler32sum", price: growing(1, 128)},
		{names: "upper lower title untitle swapcase nospace initials wrap b64enc b32enc regexQuoteMeta", price: recoded},
		{names: "quote html js urlquery snakecase camelcase kebabcase urlJoin", price: escaped},
		{names: "dateModify date_modify mustDateModify must_date_modify", price: escaped},
		{names: "toJson mustToJson toRawJson mustToRawJson", price: escaped},
		{names: "toPrettyJson mustToPrettyJson", price: indented},
		{names: "fromJson mustFromJson", price: parsed},
		{names: "urlParse", price: growing(longestEscape, 8*bytesPerEntry)},
		{names: "printf", price: formatting},
		{names: "contains trimAll trimall", price: searching},
		{names: "replace", price: replacing},
		{names: "split splitn splitList", price: splitting},
		{names: "join", price: joining},
		{names: "repeat", price: repeating},
		{names: "wrapWith", price: wrapping},
		{names: "semver semverCompare", price: versions},
		{names: "derivePassword", price: derivingPassword},
		{names: "buildCustomCert", price: signing},
	}
}

// ownRows are the functions that are written here: to bound them, to make them repeat, to see what they read,
// to spare the commonest a copy, or because no library has them.
func ownRows() []row {
	return []row{
		{"and or", shallow, nil}, // see shortCircuit
		{"not", shallow, builtinNot},
		{"len", shallow, builtinLen},
		{"index", shallow, builtinIndex},
		{"call", shallow, builtinCall},
		{"eq", shallow, builtinEq},
		{"ne", shallow, comparison(equal, false)},
		{"lt", shallow, comparison(lessThan, true)},
		{"ge", shallow, comparison(lessThan, false)},
		{"le", shallow, comparison(atMost, true)},
		{"gt", shallow, comparison(atMost, false)},
		{"fail", shallow, fail},
		{"getHostByName", shallow, getHostByName},

		{"list tuple", shallow, makeList},
		{"dict", shallow, makeDict},
		{"get", shallow, get},
		{"hasKey", shallow, hasKey},
		{"dig", shallow, dig},
		{"set", shallow, set},
		{"keys", copying, keys},
		{"values", copying, values},
		{"merge mustMerge", shallow, merging(false)},
		{"mergeOverwrite mustMergeOverwrite", shallow, merging(true)},

		{"regexMatch", shallow, regexMatch},
		{"mustRegexMatch", shallow, withPattern(mustRegexMatch)},
		{"regexFind mustRegexFind", shallow, withPattern(regexFind)},
		{"regexFindAll mustRegexFindAll", shallow, withPattern(regexFindAll)},
		{"regexSplit mustRegexSplit", shallow, withPattern(regexSplit)},
		{"regexReplaceAll mustRegexReplaceAll", shallow, withPattern(regexReplaceAll)},
		{"regexReplaceAllLiteral mustRegexReplaceAllLiteral", shallow, withPattern(regexReplaceAllLiteral)},

		{"now", shallow, now},
		{"ago", shallow, ago},
		{"durationRound", shallow, durationRound},
		{"date dateInZone date_in_zone", escaped, date},
		{"htmlDate htmlDateInZone", escaped, htmlDate},
		{"toDate", escaped, toDate},
		{"mustToDate", escaped, mustToDate},

		{"randAlpha", drawing, randomText(letters)},
		{"randNumeric", drawing, randomText(digits)},
		{"randAlphaNum", drawing, randomText(letters + digits)},
		{"randAscii", drawing, randomText(letters + digits + punctuation)},
		{"randBytes", drawing, randBytes},
		{"randInt", shallow, randInt},
		{"randomChoice", shallow, randomChoice},
		{"shuffle", growing(8, 0), shuffle},
		{"uuidv4", growing(0, 0), uuidv4},
		{"encryptAES", growing(4, bytesPerEntry), encryptAES},
		{"bcrypt", taking(100 * time.Millisecond), bcrypt},
		{"htpasswd", taking(100 * time.Millisecond), htpasswd},
		{"genPrivateKey", taking(0), genPrivateKey},
		{"genCA genCAWithKey", signing, genCA},
		{"genSelfSignedCert genSelfSignedCertWithKey genSignedCert genSignedCertWithKey", signing, genCert},

		{"indent", indenting, indenter("")},
		{"nindent", indenting, indenter("\n")},
		{"toYaml", indented, toYaml},
		{"fromYaml", shallow, fromYaml},
		{"include", shallow, include},
		{"setResourceNameAnnotation", growing(1, len(NameAnnotation)+2), setResourceNameAnnotation},
		{"getCompositeResource", shallow, getCompositeResource},
		{"getComposedResource", shallow, composedPart("resource")},
		{"getComposedConnectionDetails", shallow, composedPart("connectionDetails")},
		{"getExtraResources", shallow, getExtraResources},
		{"getExtraResourcesFromContext", shallow, getExtraResourcesFromContext},
		{"getCredentialData", shallow, getCredentialData},
		{"getResourceCondition", shallow, getResourceCondition},
	}
}

// library holds Go functions by their names in a template. A nil one only gives a signature.
var library = sync.OnceValue(func() map[string]any {
	all := sprig.GenericFuncMap()
	add := func(names string, f any) {
		for name := range strings.FieldsSeq(names) {
			all[name] = f
		}
	}
	add("print", fmt.Sprint)
	add("printf", fmt.Sprintf)
	add("println", fmt.Sprintln)
	add("html", template.HTMLEscaper)
	add("js", template.JSEscaper)
	add("urlquery", template.URLQueryEscaper)
	add("and or index call eq", (func(any, ...any))(nil))
	add("ne lt le gt ge", (func(any, any))(nil))
	add("not len toYaml", (func(any))(nil))
	add("fromYaml setResourceNameAnnotation", (func(string))(nil))
	add("randomChoice", (func(...string))(nil))
	add("include", (func(string, any))(nil))
	add("getCompositeResource", (func(dict))(nil))
	add("getComposedResource getComposedConnectionDetails getCredentialData", (func(dict, string))(nil))
	add("getExtraResources getExtraResourcesFromContext", (func(dict, string))(nil))
	add("getResourceCondition", (func(string, dict))(nil))
	return all
})

// The table is built at its first use. It cannot be a plain variable, since include leads back to it.
var (
	tableOnce sync.Once
	table     map[string]*function
	// tableNames is the table as the parser wants it.
	tableNames map[string]any
)

func functions() map[string]*function {
	tableOnce.Do(buildTable)
	return table
}

func functionNames() map[string]any {
	tableOnce.Do(buildTable)
	return tableNames
}

func buildTable() {
	table = map[string]*function{}
	tableNames = map[string]any{}
	for _, row := range append(libraryRows(), ownRows()...) {
		for name := range strings.FieldsSeq(row.names) {
			body := row.body
			if body == nil {
				body = libraryBody(library()[name])
			}
			table[name] = newFunction(name, reflect.TypeOf(library()[name]), row.price, body)
			tableNames[name] = table[name]
		}
	}
}
