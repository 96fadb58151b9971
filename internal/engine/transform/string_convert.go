package transform

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"hash"
	"hash/adler32"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

var stringConversions = map[string]Function{
	"ToUpper":    recasing(strings.ToUpper),
	"ToLower":    recasing(strings.ToLower),
	"ToBase64":   onText(toBase64),
	"FromBase64": onText(fromBase64),
	"ToJson":     stringFunction(ToJSON),
	"ToSha1":     hashing(hexDigest(sha1.New)),
	"ToSha256":   hashing(hexDigest(sha256.New)),
	"ToSha512":   hashing(hexDigest(sha512.New)),
	"ToAdler32":  hashing(func(data []byte) string { return strconv.FormatUint(uint64(adler32.Checksum(data)), 10) }),
}

// RequireText refuses a string that is not UTF-8, which only FromBase64 can make. A document cannot hold one.
func RequireText(s string) error {
	if utf8.ValidString(s) {
		return nil
	}
	return fault.Failed("the value is bytes that are not UTF-8 text; only a hash or ToBase64 can take it")
}

func recasing(recase func(string) string) Function {
	return onText(func(_ *limit.Budget, text string) (string, error) { return recase(text), RequireText(text) })
}

func toBase64(budget *limit.Budget, text string) (string, error) {
	if err := budget.WaitForRoom(base64.StdEncoding.EncodedLen(len(text))); err != nil {
		return "", err
	}
	return base64.StdEncoding.EncodeToString([]byte(text)), nil
}

func fromBase64(_ *limit.Budget, text string) (string, error) {
	decoded, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return "", fault.Failed("the input is not standard, padded base64: %v", err)
	}
	return string(decoded), nil
}

func hexDigest(newHash func() hash.Hash) func([]byte) string {
	return func(data []byte) string {
		h := newHash()
		h.Write(data)
		return hex.EncodeToString(h.Sum(nil))
	}
}

// hashing digests a string's bytes, and any other value's JSON.
func hashing(digest func([]byte) string) stringFunction {
	return func(budget *limit.Budget, input document.Value) (data string, err error) {
		data = input.Str()
		if input.Kind() != document.String {
			data, err = ToJSON(budget, input)
		}
		return digest([]byte(data)), err
	}
}

// ToJSON writes what encoding/json would, since hashes of it must equal Crossplane's.
// It is also how Crossplane spells a connection detail that is not a string.
func ToJSON(budget *limit.Budget, input document.Value) (string, error) {
	if err := RequireText(input.Str()); err != nil {
		return "", err
	}
	text := appendSorted(nil, input)
	size := len(text)
	for _, escaped := range []string{"<", ">", "&", "\u2028", "\u2029"} {
		size += bytes.Count(text, []byte(escaped)) * (len(`\u0000`) - len(escaped))
	}
	if err := budget.WaitForRoom(size); err != nil {
		return "", err
	}
	out := bytes.NewBuffer(make([]byte, 0, size))
	json.HTMLEscape(out, text)
	return out.String(), nil
}

func appendSorted(out []byte, v document.Value) []byte {
	switch v.Kind() {
	case document.Array:
		out = append(out, '[')
		for _, item := range v.Items() {
			out = appendSorted(out, item)
			out = append(out, ',')
		}
		return append(bytes.TrimSuffix(out, []byte(",")), ']')
	case document.Object:
		out = append(out, '{')
		for _, key := range slices.Sorted(v.Keys()) {
			out = document.AppendQuoted(out, key)
			out = append(out, ':')
			out = appendSorted(out, v.Get(key))
			out = append(out, ',')
		}
		return append(bytes.TrimSuffix(out, []byte(",")), '}')
	case document.Float:
		if respelt, err := finite(v.Float()); err == nil && strings.ContainsAny(v.Text(), ".eE") {
			v = respelt
		}
	}
	return document.AppendJSON(out, v)
}
