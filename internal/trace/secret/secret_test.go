package secret_test

import (
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

func TestMark(t *testing.T) {
	for _, c := range []struct {
		name      string
		redact    []string
		doc, want string
	}{
		{"a Secret", nil, `{"kind":"Secret","type":"t","data":{"a":"x"},"stringData":{"b":1}}`,
			`{"kind":"Secret","type":"t","data":{"a":"(secret)"},"stringData":{"b":"(secret)"}}`},
		{"data that is no map", nil, `{"kind":"Secret","data":"x"}`, `{"kind":"Secret","data":"(secret)"}`},
		{"a ConfigMap", nil, `{"kind":"ConfigMap","data":{"a":"Secret"}}`, `{"kind":"ConfigMap","data":{"a":"Secret"}}`},
		{"a wrapped Secret", nil, `{"l":[{"kind":"Secret","data":{"a":"x"}}]}`, `{"l":[{"kind":"Secret","data":{"a":"(secret)"}}]}`},
		{"a SecretList", nil, `{"kind":"SecretList","items":[{"data":{"a":"x"}}]}`, `{"kind":"SecretList","items":[{"data":{"a":"(secret)"}}]}`},
		{"kubectl's copy", nil, `{"kind":"Secret","metadata":{"annotations":{"kubectl.kubernetes.io/last-applied-configuration":"x"}}}`,
			`{"kind":"Secret","metadata":{"annotations":{"kubectl.kubernetes.io/last-applied-configuration":"(secret)"}}}`},
		{"an object by path", []string{"a"}, `{"a":{"b":1},"c":2}`, `{"a":"(secret)","c":2}`},
		{"a wildcard", []string{"l[*].v"}, `{"l":[{"v":1,"w":2}]}`, `{"l":[{"v":"(secret)","w":2}]}`},
		{"a selector", []string{"l.[n=a].v"}, `{"l":[{"n":"a","v":1},{"n":"b","v":2}]}`, `{"l":[{"n":"a","v":"(secret)"},{"n":"b","v":2}]}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			places, err := secret.Compile(document.NewTextList(c.redact), new(limit.Defaults()))
			if err != nil {
				t.Fatal(err)
			}
			if got := places.Mark(document.FromJSON(c.doc)).Redacted().String(); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}
