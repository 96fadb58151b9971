package handlers

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"regexp"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Tokens are the bearer tokens that a server takes.
type Tokens []token

type token struct {
	// Hashes have one length, so comparing them tells nothing of a token's.
	hash [sha256.Size]byte
	name string
}

var beforeTokenName = regexp.MustCompile(`\s+#\s*`)

// ParseTokens reads a file that has a token on each line, which " # " and a name may follow.
func ParseTokens(saved []byte) (Tokens, error) {
	text, err := document.DecodeText(string(saved))
	if err != nil {
		return nil, err
	}
	var tokens Tokens
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		parts := append(beforeTokenName.Split(line, 2), "")
		tokens = append(tokens, token{hash: sha256.Sum256([]byte(parts[0])), name: parts[1]})
	}
	if len(tokens) == 0 {
		return nil, errors.New("the file holds no token")
	}
	return tokens, nil
}

// find looks at every token, so that its time does not tell which one matched.
func (tokens Tokens) find(authorization string) (name string, found bool) {
	scheme, secret, _ := strings.Cut(authorization, " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return "", false
	}
	given := sha256.Sum256([]byte(strings.TrimSpace(secret)))
	for _, known := range tokens {
		if subtle.ConstantTimeCompare(given[:], known.hash[:]) == 1 {
			name = known.name
			found = true
		}
	}
	return name, found
}
