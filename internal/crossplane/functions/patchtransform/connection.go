package patchtransform

import (
	"cmp"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine/transform"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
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
	badPath   error
}

type detailSettings struct {
	Name                    string  `json:"name"`
	Type                    string  `json:"type"`
	Value                   *string `json:"value"                   validate:"required_if=Type FromValue"`
	FromFieldPath           *string `json:"fromFieldPath"           validate:"required_if=Type FromFieldPath"`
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
		detail.value = pipeline.Base64(*s.Value)
	case fromSecretKey:
		detail.secretKey = *s.FromConnectionSecretKey
	case fromFieldPath:
		detail.Path, detail.badPath = parsePath(budget, s.FromFieldPath)
		if fault.EndsRequest(detail.badPath) {
			return detail, detail.badPath
		}
	}
	return detail, nil
}

func (r *run) collectDetails(t *Template, observed pipeline.Resource) error {
	for i := range t.ConnectionDetails {
		detail := &t.ConnectionDetails[i]
		value, err := detail.extract(r.Budget, observed.Object, observed.ConnectionDetails)
		if value.Exists() {
			r.details.Set(document.Keys(detail.name), value)
		}
		err = cmp.Or(err, r.Budget.Work(value.Size()), r.Budget.WaitForRoom(r.details.Peek().Size()))
		if err != nil {
			return fault.Under(detail.Pointer, err)
		}
	}
	return nil
}

// extract returns the detail in base64, or Absent if it is not there yet.
func (d *ConnectionDetail) extract(budget *limit.Budget, observed, secret document.Value) (document.Value, error) {
	if d.badPath != nil {
		return document.Value{}, nil
	}
	if d.Path == nil {
		return d.value.Or(secret.Get(d.secretKey)), nil
	}
	lookup, err := d.Path.Read(budget, observed)
	switch {
	case fault.IsStepFailure(err):
		return document.Value{}, nil
	case !lookup.Value.Exists():
		return document.Value{}, err
	case lookup.Value.Kind() == document.String:
		return pipeline.Base64(lookup.Value.Str()), nil
	}
	data, err := transform.ToJSON(budget, lookup.Value)
	return pipeline.Base64(data), err
}
