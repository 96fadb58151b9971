// Package playground is the page at /: its files, its examples, and three aids that spare it a YAML library.
// The page runs requests through the public API like any other client.
package playground

import (
	"embed"
	"io/fs"
	"net/http"
	"path"
)

//go:embed page
var page embed.FS

// Trusted Types with no policy make the browser refuse any string as markup, whatever the page's code does.
const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// The host's own table is not asked, since a browser refuses a module of the wrong type.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".json": "application/json",
	".svg":  "image/svg+xml",
}

type file struct {
	name    string
	content []byte
}

// Handler serves the page at /, and its files and examples under /playground/. Other paths go to notFound.
func Handler(notFound http.Handler) http.Handler {
	files := filesByPath()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f, found := files[r.URL.Path]
		if !found {
			notFound.ServeHTTP(w, r)
			return
		}
		header := w.Header()
		header.Set("Content-Type", contentTypes[path.Ext(f.name)])
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("Cache-Control", "no-cache")
		_, _ = w.Write(f.content)
	})
}

func filesByPath() map[string]file {
	files := map[string]file{"/playground/examples.json": {name: "examples.json", content: menu()}}
	entries, _ := fs.ReadDir(page, "page") // neither this nor reading can fail on embedded files
	for _, entry := range entries {
		f, at := file{name: entry.Name()}, "/playground/"+entry.Name()
		f.content, _ = page.ReadFile("page/" + f.name)
		if f.name == "index.html" {
			at = "/"
		}
		files[at] = f
	}
	return files
}
