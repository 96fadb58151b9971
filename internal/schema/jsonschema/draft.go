package jsonschema

import (
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// Draft is a version of JSON Schema.
type Draft string

// The drafts. Latest is 2020-12 with formats checked, in which the spellings of earlier drafts keep their meaning.
const (
	Draft4    Draft = "4"
	Draft6    Draft = "6"
	Draft7    Draft = "7"
	Draft2019 Draft = "2019-09"
	Draft2020 Draft = "2020-12"
	Latest    Draft = "latest"
)

// Values of $schema. LatestURL is common in Helm charts.
const (
	Draft2020URL = "https://json-schema.org/draft/2020-12/schema"
	LatestURL    = "http://json-schema.org/schema#"
)

var draftsByURL = map[string]Draft{
	"json-schema.org/draft-04/schema":        Draft4,
	"json-schema.org/draft-06/schema":        Draft6,
	"json-schema.org/draft-07/schema":        Draft7,
	"json-schema.org/draft/2019-09/schema":   Draft2019,
	"json-schema.org/draft/2020-12/schema":   Draft2020,
	"spec.openapis.org/oas/3.1/dialect/base": Draft2020,
	"json-schema.org/schema":                 Latest,
}

var libraryDrafts = map[Draft]*jsonschema.Draft{
	Draft4: jsonschema.Draft4, Draft6: jsonschema.Draft6, Draft7: jsonschema.Draft7,
	Draft2019: jsonschema.Draft2019, Draft2020: jsonschema.Draft2020, Latest: jsonschema.Draft2020,
}

// DraftOf returns the draft that a value of $schema names, or "".
func DraftOf(url string) Draft {
	url = strings.TrimPrefix(strings.TrimPrefix(url, "http://"), "https://")
	return draftsByURL[strings.TrimSuffix(url, "#")]
}

// IgnoresBesideRef reports whether the keywords that stand beside a $ref mean nothing.
func (d Draft) IgnoresBesideRef() bool { return d == Draft4 || d == Draft6 || d == Draft7 }
