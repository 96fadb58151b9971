package object

import "github.com/patchbay-dev/patchbay/internal/document"

// IsEncrypted reports whether SOPS has encrypted a document. Its checksum covers the plain values too, so after any
// change it no longer decrypts.
func IsEncrypted(v document.Value) bool {
	return v.Dig("sops", "mac").Kind() == document.String
}
