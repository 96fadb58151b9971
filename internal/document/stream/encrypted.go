package stream

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// IsEncrypted reports whether SOPS has encrypted a document. Its checksum, which is itself encrypted, covers the
// plain values too, so after any change it no longer decrypts.
func IsEncrypted(v document.Value) bool {
	return strings.HasPrefix(v.Dig("sops", "mac").Str(), "ENC[")
}

// IsEncrypted reports whether SOPS has encrypted the item, or a List around it.
func (i Item) IsEncrypted() bool { return i.inEncryptedList || IsEncrypted(i.Value) }
