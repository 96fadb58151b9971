package runner

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"math/rand/v2"
	"strings"

	"github.com/google/uuid"
	"golang.org/x/crypto/blowfish" //nolint:staticcheck // bcrypt is made of it
)

const (
	letters     = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits      = "0123456789"
	punctuation = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
)

// source is where all of a run's random values come from. Without a seed it is fit for secrets.
func (r *run) source() *rand.ChaCha8 {
	if r.random == nil {
		seed := r.options.Seed
		if seed == "" {
			seed = cryptorand.Text() + cryptorand.Text()
			r.noteUse(Random, r.call.String())
		}
		r.random = rand.NewChaCha8(sha256.Sum256([]byte(seed)))
	}
	return r.random
}

func (r *run) generator() *rand.Rand { return rand.New(r.source()) }

func (r *run) randomBytes(count int) []byte {
	drawn := make([]byte, count)
	_, _ = r.source().Read(drawn) // it never fails
	return drawn
}

func randomText(alphabet string) body {
	return func(r *run, args arguments) (any, error) {
		generator := r.generator()
		text := make([]byte, max(args.number(0), 0))
		for i := range text {
			text[i] = alphabet[generator.IntN(len(alphabet))]
		}
		return string(text), nil
	}
}

func randBytes(r *run, args arguments) (any, error) {
	if args.number(0) < 0 {
		return nil, failure("the count is negative")
	}
	return base64.StdEncoding.EncodeToString(r.randomBytes(args.number(0))), nil
}

func randInt(r *run, args arguments) (any, error) {
	choices := args.number(1) - args.number(0)
	if choices <= 0 {
		return nil, failure("the range is empty")
	}
	return args.number(0) + r.generator().IntN(choices), nil
}

func randomChoice(r *run, args arguments) (any, error) {
	if len(args) == 0 {
		return nil, failure("there is nothing to choose from")
	}
	return args[r.generator().IntN(len(args))], nil
}

func shuffle(r *run, args arguments) (any, error) {
	runes := []rune(args.text(0))
	r.generator().Shuffle(len(runes), func(i, j int) { runes[i], runes[j] = runes[j], runes[i] })
	return string(runes), nil
}

func uuidv4(r *run, _ arguments) (any, error) {
	id, err := uuid.NewRandomFromReader(r.source())
	return id.String(), err
}

// encryptAES gives what decryptAES takes: a random block, and then AES-256 in CBC mode with PKCS #7 padding.
func encryptAES(r *run, args arguments) (any, error) {
	text := args.text(1)
	if text == "" {
		return "", nil
	}
	var key [32]byte
	copy(key[:], args.text(0))
	block, err := aes.NewCipher(key[:])
	if err != nil {
		return nil, err
	}
	padding := aes.BlockSize - len(text)%aes.BlockSize
	message := append(r.randomBytes(aes.BlockSize), text...)
	message = append(message, bytes.Repeat([]byte{byte(padding)}, padding)...)
	content := message[aes.BlockSize:]
	cipher.NewCBCEncrypter(block, message[:aes.BlockSize]).CryptBlocks(content, content)
	return base64.StdEncoding.EncodeToString(message), nil
}

func htpasswd(r *run, args arguments) (any, error) {
	user := args.text(0)
	if strings.Contains(user, ":") {
		return r.callLibrary("htpasswd", args...) // for its error text
	}
	hash, err := bcrypt(r, args[1:])
	text, _ := hash.(string)
	return user + ":" + text, err
}

var bcryptBase64 = base64.NewEncoding("./ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789").WithPadding(base64.NoPadding)

// bcrypt hashes a password at cost 10. The library's own takes no salt, so it cannot be made to repeat.
func bcrypt(r *run, args arguments) (any, error) {
	const (
		longestPassword = 72
		saltBytes       = 16
		rounds          = 1 << 10
		encryptions     = 64
	)
	if r.options.Seed == "" || len(args.text(0)) > longestPassword {
		r.source() // so that a run with no seed is noted as unrepeatable
		return r.callLibrary("bcrypt", args...)
	}
	salt := r.randomBytes(saltBytes)
	key := []byte(args.text(0) + "\x00")
	state, err := blowfish.NewSaltedCipher(key, salt)
	if err != nil {
		return nil, err
	}
	for range rounds {
		blowfish.ExpandKey(key, state)
		blowfish.ExpandKey(salt, state)
	}
	hash := []byte("OrpheanBeholderScryDoubt")
	for start := 0; start < len(hash); start += blowfish.BlockSize {
		for range encryptions {
			state.Encrypt(hash[start:], hash[start:])
		}
	}
	return "$2a$10$" + bcryptBase64.EncodeToString(salt) + bcryptBase64.EncodeToString(hash[:len(hash)-1]), nil
}
