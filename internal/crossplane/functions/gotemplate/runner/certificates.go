package runner

import (
	"crypto"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"math/big"
	"net"
	"reflect"
	"strings"
	"time"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

// signing is the price of a function that is given keys. The work of RSA grows with the cube of a key's length.
var signing = measured(func(e extent, args arguments) cost {
	const (
		pemBytes   = 8 << 10
		perKiBCube = 4_000_000
	)
	longest := 0
	for _, arg := range args {
		text, _ := arg.(string)
		if value := reflect.ValueOf(arg); value.Kind() == reflect.Struct {
			text = value.FieldByName("Key").String()
		}
		longest = max(longest, len(text))
	}
	kib := longest>>10 + 1
	return cost{bytes: 2*e.printed() + pemBytes, nanoseconds: limit.Product(kib, kib, kib, perKiBCube)}
})

// genCA takes a name and a count of days, and perhaps a key.
func genCA(r *run, args arguments) (any, error) {
	certificate := r.newCertificate(args.text(0), args.number(1))
	certificate.IsCA = true
	certificate.KeyUsage |= x509.KeyUsageCertSign
	return r.issue(certificate, args[2:])
}

// genCert takes a name, addresses, further names and a count of days, and perhaps an issuer and a key.
func genCert(r *run, args arguments) (any, error) {
	certificate := r.newCertificate(args.text(0), args.number(3))
	for _, item := range args.list(1) {
		text, _ := item.(string)
		address := net.ParseIP(text)
		if address == nil {
			return nil, failure("one of the addresses is not an IP address")
		}
		certificate.IPAddresses = append(certificate.IPAddresses, address)
	}
	for _, item := range args.list(2) {
		name, isString := item.(string)
		if !isString {
			return nil, failure("one of the names is %s", describe(item))
		}
		certificate.DNSNames = append(certificate.DNSNames, name)
	}
	return r.issue(certificate, args[4:])
}

func (r *run) newCertificate(name string, days int) *x509.Certificate {
	const serialBytes = 16
	start := r.now()
	return &x509.Certificate{
		SerialNumber:          new(big.Int).SetBytes(r.randomBytes(serialBytes)),
		Subject:               pkix.Name{CommonName: name},
		NotBefore:             start,
		NotAfter:              start.Add(time.Duration(days) * 24 * time.Hour),
		KeyUsage:              x509.KeyUsageDigitalSignature | x509.KeyUsageKeyEncipherment,
		ExtKeyUsage:           []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
		BasicConstraintsValid: true,
	}
}

// issue signs a certificate. The options are an issuer, without which it signs itself, and a key to certify,
// without which it gets a new one.
func (r *run) issue(certificate *x509.Certificate, options arguments) (any, error) {
	var key crypto.Signer
	var err error
	if last := len(options) - 1; last >= 0 && reflect.TypeOf(options[last]) == stringType {
		key, err = decodeKey(options.text(last))
		options = options[:last]
	} else {
		key, err = r.rsaKey(2048, 200*time.Millisecond)
	}
	if err != nil {
		return nil, err
	}
	issuer := certificate
	issuerKey := key
	if len(options) > 0 {
		issuer, issuerKey, err = decodeIssuer(reflect.ValueOf(options[0]))
		if err != nil {
			return nil, err
		}
	}
	// With no random source, an ECDSA signature is the deterministic one of RFC 6979.
	signed, err := x509.CreateCertificate(nil, certificate, issuer, key.Public(), issuerKey)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	if err := pem.Encode(&text, &pem.Block{Type: "CERTIFICATE", Bytes: signed}); err != nil {
		return nil, err
	}
	keyText, err := encodeKey(key)
	return certificatePair(text.String(), keyText), err
}

// certificatePair makes a value of sprig's own unexported type, which is what its functions take as an issuer.
func certificatePair(certificate, key string) any {
	pair := reflect.New(reflect.TypeOf(library()["genCA"]).Out(0)).Elem()
	pair.FieldByName("Cert").SetString(certificate)
	pair.FieldByName("Key").SetString(key)
	return pair.Interface()
}

func decodeIssuer(pair reflect.Value) (*x509.Certificate, crypto.Signer, error) {
	block, _ := pem.Decode([]byte(pair.FieldByName("Cert").String()))
	if block == nil {
		return nil, nil, failure("the issuer's certificate is not in PEM form")
	}
	certificate, err := x509.ParseCertificate(block.Bytes)
	if err != nil {
		return nil, nil, err
	}
	key, err := decodeKey(pair.FieldByName("Key").String())
	return certificate, key, err
}
