package runner

import (
	"crypto/tls"
	"crypto/x509"
	"regexp"
	"strings"
	"testing"
	"time"

	librarybcrypt "golang.org/x/crypto/bcrypt"
)

var fixed = Options{Seed: "seed", Now: time.Date(2031, 5, 6, 9, 8, 0, 0, time.FixedZone("", 2*60*60))}

func TestASeedRepeatsRandomValues(t *testing.T) {
	for call, form := range map[string]string{
		`randAlpha 40`:                                `[a-zA-Z]{40}`,
		`randNumeric 40`:                              `\d{40}`,
		`randAlphaNum 40`:                             `[a-zA-Z0-9]{40}`,
		`randAscii 40`:                                `[ -~]{40}`,
		`randBytes 30`:                                `[\w+/]{40}`,
		`randInt 100000000000 999999999999`:           `\d{12}`,
		`shuffle "abcdefghijklmnopqrstuvwxyzé"`:       `[a-zé]{27}`,
		`uuidv4`:                                      `[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}`,
		`encryptAES "key" "text"`:                     `[\w+/]{43}=`,
		`htpasswd "user" "word"`:                      `user:\$2a\$10\$[\w./]{53}`,
		`genPrivateKey "ecdsa"`:                       `(?s)-----BEGIN EC PRIVATE KEY.*`,
		`genPrivateKey "ed25519"`:                     `(?s)-----BEGIN PRIVATE KEY.*`,
		`range 40 }}{{ randomChoice "a" "b" }}{{ end`: `[ab]{40}`,
		`(genCAWithKey "ca" 1 (genPrivateKey "ecdsa")).Cert`: `(?s)-----BEGIN CERTIFICATE.*`,
	} {
		text := "{{ " + call + " }}"
		first := mustRun(t, text, `{}`, fixed)
		again := mustRun(t, text, `{}`, fixed)
		unseeded := mustRun(t, text, `{}`, Options{Now: fixed.Now})
		if first.Text != again.Text || first.Text == unseeded.Text {
			t.Errorf("%s: %q, then %q, and without the seed %q", call, first.Text, again.Text, unseeded.Text)
		}
		if !regexp.MustCompile("^(" + form + ")$").MatchString(first.Text) {
			t.Errorf("%s gives %q", call, first.Text)
		}
		if len(first.Unrepeatable) != 0 || len(unseeded.Unrepeatable) != 1 || unseeded.Unrepeatable[0].Variation != Random {
			t.Errorf("%s is noted as %v, and without the seed as %v", call, first.Unrepeatable, unseeded.Unrepeatable)
		}
	}
}

func TestTheClockCanBeSet(t *testing.T) {
	for call, want := range map[string]string{
		`now`:                                              "2031-05-06 07:08:00 +0000 UTC",
		`date "15:04" "not a time"`:                        "07:08",
		`dateInZone "15:04" now "Asia/Tokyo"`:              "16:08",
		`dateInZone "15:04" now "Local"`:                   "07:08",
		`htmlDate now`:                                     "2031-05-06",
		`ago (toDate "2006-01-02" "2031-05-06")`:           "7h8m0s",
		`durationRound (toDate "2006-01-02" "2031-05-01")`: "5d",
	} {
		text := "{{ " + call + " }}"
		if got := mustRun(t, text, `{}`, fixed); got.Text != want || len(got.Unrepeatable) > 0 {
			t.Errorf("%s gives %q and %v, want %q", call, got.Text, got.Unrepeatable, want)
		}
		if uses := mustRun(t, text, `{}`, Options{}).Unrepeatable; len(uses) != 1 || uses[0].Variation != Clock {
			t.Errorf("%s with the real clock is noted as %v", call, uses)
		}
	}
}

func TestOnlyAnOrderThatShowsIsNoted(t *testing.T) {
	for text, want := range map[string]int{
		`{{ keys . }}`: 1, `{{ values . | join "," }}`: 1,
		`{{ keys . | uniq | sortAlpha }}`: 0, `{{ len (keys .) }}`: 0, `{{ keys (dict "a" 1) }}`: 0, `{{ date "2006" 0 }}`: 0,
	} {
		if uses := mustRun(t, text, `{"b": 1, "a": 2}`, Options{}).Unrepeatable; len(uses) != want {
			t.Errorf("%s is noted as %v", text, uses)
		}
	}
}

func TestOtherProgramsAcceptTheCryptography(t *testing.T) {
	if got := mustRun(t, `{{ encryptAES "key" "sixteen letters!" | decryptAES "key" }}`, `{}`, fixed).Text; got != "sixteen letters!" {
		t.Errorf("sprig decrypts to %q", got)
	}
	hash := mustRun(t, `{{ bcrypt "word" }}`, `{}`, fixed).Text
	if err := librarybcrypt.CompareHashAndPassword([]byte(hash), []byte("word")); err != nil {
		t.Errorf("bcrypt: %v", err)
	}

	const issue = `{{ $ca := genCA "ca" 30 }}{{ $ca = buildCustomCert (b64enc $ca.Cert) (b64enc $ca.Key) }}` +
		`{{ $leaf := genSignedCertWithKey "leaf" (list "192.0.2.1") (list "db.example.org") 2 $ca (genPrivateKey "ecdsa") }}` +
		`{{ $ca.Cert }}|{{ $leaf.Cert }}|{{ $leaf.Key }}`
	parts := strings.Split(mustRun(t, issue, `{}`, fixed).Text, "|")
	pair, err := tls.X509KeyPair([]byte(parts[1]), []byte(parts[2]))
	if err != nil {
		t.Fatal(err)
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(parts[0]))
	for _, name := range []string{"db.example.org", "192.0.2.1"} {
		if _, err := pair.Leaf.Verify(x509.VerifyOptions{Roots: roots, DNSName: name, CurrentTime: fixed.Now.Add(47 * time.Hour)}); err != nil {
			t.Error(err)
		}
	}
}
