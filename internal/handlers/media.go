package handlers

import (
	"mime"
	"net/http"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

var contentTypes = map[document.Format]string{document.JSON: "application/json", document.YAML: "application/yaml"}

// mediaType is how a body is to be read: as a multipart form if it has a boundary, or else in a format.
type mediaType struct {
	format   document.Format
	boundary string
	fromCurl bool // it is the type that curl sends when told none
}

func readMediaType(header http.Header) (mediaType, error) {
	declared := header.Get("Content-Type")
	name, parameters, _ := mime.ParseMediaType(declared)
	if name == "" { // the library gives no name beside a repeated parameter, or for a type that is sent twice
		name, _, _ = strings.Cut(strings.ToLower(declared), ";")
	}
	switch name {
	case "", "text/plain", "application/octet-stream":
		return mediaType{format: document.Unknown}, nil
	case "application/x-www-form-urlencoded":
		return mediaType{format: document.Unknown, fromCurl: true}, nil
	case "multipart/form-data":
		if parameters["boundary"] != "" {
			return mediaType{boundary: parameters["boundary"]}, nil
		}
		return mediaType{}, fault.New(fault.MalformedBody, "", "the multipart content type names no boundary")
	}
	if format := formatOf(name); format != document.Unknown {
		return mediaType{format: format}, nil
	}
	return mediaType{}, fault.New(fault.UnsupportedMediaType, "",
		"the content type %.80q is not supported; send application/json, application/yaml or multipart/form-data", name)
}

// suspectCurl adds the likely cause to the error of a YAML file that arrived as one line.
func (m mediaType) suspectCurl(text string, err error) error {
	if !m.fromCurl || text == "" || text[0] == '{' || strings.Contains(text, "\n") {
		return err
	}
	return fault.Rewrite(err, func(f *fault.Fault) { f.Message += "; curl -d drops line breaks, so send a file with --data-binary" })
}

func formatOf(name string) document.Format {
	switch name[strings.LastIndexAny(name, "/+")+1:] {
	case "json":
		return document.JSON
	case "yaml", "x-yaml", "yml":
		return document.YAML
	default:
		return document.Unknown
	}
}
