package cli

import (
	"cmp"
	"math"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/version"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

var sarifLevels = map[fault.Severity]string{fault.SeverityError: "error", fault.SeverityWarning: "warning", fault.SeverityInfo: "note"}

// lintSARIF returns a report in the Static Analysis Results Interchange Format, version 2.1.0.
func lintSARIF(report *project.LintReport) document.Value {
	w := document.NewWriter(nil, math.MaxInt).Open('{')
	w.Key("$schema").String("https://json.schemastore.org/sarif-2.1.0.json")
	w.Key("version").String("2.1.0")
	w.Key("runs").Open('[').Open('{')
	writeSARIFTool(w, report.Findings)

	w.Key("invocations").Open('[').Open('{')
	w.Key("executionSuccessful").Bool(true)
	if len(report.Unchecked) > 0 {
		w.Key("toolExecutionNotifications").Open('[').Open('{')
		w.Key("level").String("note")
		writeSARIFText(w, "message", "could not check "+report.Unchecked.String())
		w.Close('}').Close(']')
	}
	w.Close('}').Close(']')

	w.Key("results").Open('[')
	for _, finding := range report.Findings {
		w.Open('{')
		w.Key("ruleId").String(string(finding.Code))
		w.Key("level").String(sarifLevels[finding.Severity])
		writeSARIFText(w, "message", finding.Text(true))
		writeSARIFLocation(w, finding.Place)
		w.Close('}')
	}
	w.Close(']')
	return document.FromWriter(w.Close('}').Close(']').Close('}'))
}

func writeSARIFTool(w *document.Writer, findings []workspace.Located) {
	var codes []fault.Code
	for _, finding := range findings {
		codes = append(codes, finding.Code)
	}
	slices.Sort(codes)

	w.Key("tool").Open('{').Key("driver").Open('{')
	w.Key("name").String("patchbay")
	w.Key("version").String(version.String())
	w.Key("rules").Open('[')
	for _, code := range slices.Compact(codes) {
		meaning := cmp.Or(project.Meaning(code), string(code))
		w.Open('{').Key("id").String(string(code))
		writeSARIFText(w, "shortDescription", meaning)
		writeSARIFText(w, "fullDescription", meaning)
		writeSARIFText(w, "help", meaning+" To accept a finding, write the comment # patchbay:ignore "+string(code)+" above or beside its line.")
		w.Close('}')
	}
	w.Close(']').Close('}').Close('}')
}

// In a message of SARIF, [text](target) is a link.
var sarifEscaper = strings.NewReplacer(`](`, `\](`)

func writeSARIFText(w *document.Writer, key, text string) {
	w.Key(key).Open('{').Key("text").String(sarifEscaper.Replace(text)).Close('}')
}

func writeSARIFLocation(w *document.Writer, place workspace.Place) {
	if place.File == "" {
		return
	}
	path := fromRepositoryRoot(place.File)
	uri := url.URL{Path: filepath.ToSlash(path)}
	if filepath.IsAbs(path) {
		uri.Scheme = "file"
	}
	w.Key("locations").Open('[').Open('{').Key("physicalLocation").Open('{')
	w.Key("artifactLocation").Open('{').Key("uri").String(uri.String()).Close('}')
	w.Key("region").Open('{').Key("startLine").Int(place.Line).Close('}')
	w.Close('}').Close('}').Close(']')
}

// fromRepositoryRoot returns a path as code scanning wants it. The repository is that of the working directory, which
// a submodule's files are a part of too, or else that of the file.
func fromRepositoryRoot(path string) string {
	absolute, _ := filepath.Abs(path)
	for _, root := range []string{files.WorkTree("."), files.WorkTree(path)} {
		if inside, isInside := files.Inside(root, absolute); root != "" && isInside {
			return inside
		}
	}
	return filepath.Clean(path)
}
