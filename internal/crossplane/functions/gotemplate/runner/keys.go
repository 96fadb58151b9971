package runner

import (
	"crypto"
	"crypto/dsa" //nolint:staticcheck // genPrivateKey offers it
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rsa"
	"crypto/x509"
	"encoding/asn1"
	"encoding/pem"
	"math/big"
	"time"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Keys are made here because the standard library's generators take no seed and cannot be interrupted.

// chargeKey allows a run as many keys as usually take the time of one request, so that a loop of them ends early.
func (r *run) chargeKey(usual time.Duration) error {
	r.keyTime += usual
	if r.keyTime > r.budget.Duration {
		return limit.Exceeded("max-duration", "the template's keys would take longer to make than the limit of %s", r.budget.Duration)
	}
	return nil
}

// timedSource gives random bytes until the request's time is up.
type timedSource struct{ run *run }

func (s timedSource) Read(buffer []byte) (int, error) {
	const workPerCandidate = 1 << 20
	if err := s.run.budget.Work(workPerCandidate); err != nil {
		return 0, err
	}
	return s.run.source().Read(buffer)
}

func genPrivateKey(r *run, args arguments) (any, error) {
	var key crypto.PrivateKey
	var err error
	switch args.text(0) {
	case "", "rsa":
		key, err = r.rsaKey(4096, 2*time.Second)
	case "dsa":
		key, err = r.dsaKey()
	case "ecdsa":
		key, err = ecdsa.ParseRawPrivateKey(elliptic.P256(), r.randomBytes(32))
	case "ed25519":
		key = ed25519.NewKeyFromSeed(r.randomBytes(ed25519.SeedSize))
	default:
		return r.callLibrary("genPrivateKey", args...) // for its error text
	}
	if err != nil {
		return nil, err
	}
	return encodeKey(key)
}

func (r *run) dsaKey() (*dsa.PrivateKey, error) {
	if err := r.chargeKey(2 * time.Second); err != nil {
		return nil, err
	}
	key := &dsa.PrivateKey{}
	if err := dsa.GenerateParameters(&key.Parameters, timedSource{r}, dsa.L2048N256); err != nil {
		return nil, err
	}
	return key, dsa.GenerateKey(key, timedSource{r})
}

func (r *run) rsaKey(bits int, usual time.Duration) (*rsa.PrivateKey, error) {
	const exponent = 65537
	if err := r.chargeKey(usual); err != nil {
		return nil, err
	}
	one := big.NewInt(1)
	for {
		p, err := r.prime(bits / 2)
		if err != nil {
			return nil, err
		}
		q, err := r.prime(bits / 2)
		if err != nil {
			return nil, err
		}
		totient := new(big.Int).Mul(new(big.Int).Sub(p, one), new(big.Int).Sub(q, one))
		key := &rsa.PrivateKey{
			PublicKey: rsa.PublicKey{N: new(big.Int).Mul(p, q), E: exponent},
			D:         new(big.Int).ModInverse(big.NewInt(exponent), totient),
			Primes:    []*big.Int{p, q},
		}
		if key.D != nil {
			key.Precompute()
			return key, key.Validate()
		}
	}
}

func (r *run) prime(bits int) (*big.Int, error) {
	const rounds = 4 // beside the Baillie-PSW test that ProbablyPrime always makes
	// Half of the candidates that ProbablyPrime would test at length share a factor with this.
	smallFactors := new(big.Int).MulRange(2, 3000)
	candidate := make([]byte, bits/8)
	for {
		if _, err := (timedSource{r}).Read(candidate); err != nil {
			return nil, err
		}
		candidate[0] |= 0b1100_0000 // so that the product of two has all its bits
		candidate[len(candidate)-1] |= 1
		number := new(big.Int).SetBytes(candidate)
		shared := new(big.Int).GCD(nil, nil, smallFactors, number)
		if shared.BitLen() == 1 && number.ProbablyPrime(rounds) {
			return number, nil
		}
	}
}

func encodeKey(key crypto.PrivateKey) (string, error) {
	var block pem.Block
	var err error
	switch key := key.(type) {
	case *rsa.PrivateKey:
		block.Type = "RSA PRIVATE KEY"
		block.Bytes = x509.MarshalPKCS1PrivateKey(key)
	case *dsa.PrivateKey:
		block.Type = "DSA PRIVATE KEY"
		block.Bytes, err = asn1.Marshal([]*big.Int{new(big.Int), key.P, key.Q, key.G, key.Y, key.X})
	case *ecdsa.PrivateKey:
		block.Type = "EC PRIVATE KEY"
		block.Bytes, err = x509.MarshalECPrivateKey(key)
	default:
		block.Type = "PRIVATE KEY"
		block.Bytes, err = x509.MarshalPKCS8PrivateKey(key)
	}
	return string(pem.EncodeToMemory(&block)), err
}

// decodeKey reads a key that can sign a certificate.
func decodeKey(text string) (crypto.Signer, error) {
	block, _ := pem.Decode([]byte(text))
	if block == nil {
		return nil, failure("the key is not in PEM form")
	}
	switch block.Type {
	case "RSA PRIVATE KEY":
		return x509.ParsePKCS1PrivateKey(block.Bytes)
	case "EC PRIVATE KEY":
		return x509.ParseECPrivateKey(block.Bytes)
	case "PRIVATE KEY":
		key, err := x509.ParsePKCS8PrivateKey(block.Bytes)
		if signer, canSign := key.(crypto.Signer); canSign || err != nil {
			return signer, err
		}
	}
	return nil, failure("the key is of a type that cannot sign a certificate")
}

// derivingPassword is the price of scrypt, whose memory is the same for any input.
func derivingPassword(r *run, args arguments) (cost, error) {
	const scryptBytes = 32 << 20
	c, err := taking(300*time.Millisecond)(r, args)
	if err != nil {
		return cost{}, err
	}
	return c, r.spend(scryptBytes, 0)
}
