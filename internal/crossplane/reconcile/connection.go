package reconcile

import (
	"cmp"
	"encoding/base64"

	"github.com/patchbay-dev/patchbay/internal/bind"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine/transform"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// The types of connection detail.
const (
	fromValue     = "FromValue"
	fromFieldPath = "FromFieldPath"
	fromSecretKey = "FromConnectionSecretKey"
)

// ConnectionDetail is one key that a composed resource gives to the XR's connection details.
type ConnectionDetail struct {
	Pointer string
	Path    *fieldpath.Path // nil unless it comes from a field

	name      string
	value     document.Value // in base64; Absent unless it is a constant
	secretKey string
}

type detailSettings struct {
	Name                    string  `json:"name"`
	Type                    string  `json:"type"`
	Value                   *string `json:"value"                   validate:"required_if=Type FromValue"`
	FromFieldPath           string  `json:"fromFieldPath"           validate:"required_if=Type FromFieldPath"`
	FromConnectionSecretKey *string `json:"fromConnectionSecretKey" validate:"required_if=Type FromConnectionSecretKey"`
}

func compileConnectionDetail(budget *limit.Budget, spec document.Value, pointer string) (ConnectionDetail, error) {
	var s detailSettings
	if err := bind.Struct(spec, &s); err != nil {
		return ConnectionDetail{}, err
	}
	detail := ConnectionDetail{Pointer: pointer, name: s.Name}
	switch s.Type {
	case fromValue:
		detail.value = encode(*s.Value)
	case fromSecretKey:
		detail.secretKey = *s.FromConnectionSecretKey
	case fromFieldPath:
		path, err := fieldpath.Parse(s.FromFieldPath, budget.Limits)
		detail.Path = &path
		return detail, fault.Under("/fromFieldPath", err)
	}
	return detail, nil
}

func (p *pipeline) collectDetails(t *Template, observed document.Value) error {
	for i := range t.ConnectionDetails {
		detail := &t.ConnectionDetails[i]
		value, err := detail.extract(p.budget, observed, p.ConnectionDetails.Get(t.Name))
		if value.Exists() {
			p.details.Set(document.Keys(detail.name), value)
		}
		if err = cmp.Or(err, p.budget.Work(value.Size()), p.budget.CheckSize(p.details.Peek().Size())); err != nil {
			return fault.Under(detail.Pointer, err)
		}
	}
	return nil
}

// extract returns the detail in base64, or Absent if it is not there yet.
func (d *ConnectionDetail) extract(budget *limit.Budget, observed, secret document.Value) (document.Value, error) {
	if d.Path == nil {
		return d.value.Or(secret.Get(d.secretKey)), nil
	}
	lookup, err := d.Path.Read(budget, observed)
	switch {
	case isStepFailure(err):
		return document.Value{}, nil
	case !lookup.Value.Exists():
		return document.Value{}, err
	case lookup.Value.Kind() == document.String:
		return encode(lookup.Value.Str()), nil
	}
	data, err := transform.ToJSON(budget, lookup.Value)
	return encode(data), err
}

func encode(data string) document.Value {
	return document.NewString(base64.StdEncoding.EncodeToString([]byte(data)))
}

func checkConnectionDetails(byResource document.Value) error {
	var faults fault.List
	for name, secret := range byResource.Members() {
		for key, value := range secret.Members() {
			if _, err := base64.StdEncoding.DecodeString(value.Str()); err != nil || value.Kind() != document.String {
				faults.Add(fault.Invalid(document.Keys("observedConnectionDetails", name, key).Pointer(),
					"a connection detail must be a string in base64, as in the data of a Secret"))
			}
		}
	}
	return faults.Err()
}
