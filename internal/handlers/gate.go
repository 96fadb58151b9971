package handlers

import (
	"github.com/patchbay-dev/patchbay/internal/admission"
	"github.com/patchbay-dev/patchbay/internal/document"
)

// Capacity bounds the work that a server takes on at once.
type Capacity = admission.Capacity

type gate struct{ *admission.Controller }

type pass = *admission.Reservation

func newGate(capacity Capacity) *gate { return &gate{admission.New(capacity)} }

func (g *gate) admit(x *exchange) (err error) {
	x.pass, err = g.Admit()
	return err
}

func (x *exchange) holdBytes(total int) error {
	if x.pass == nil {
		return nil
	}
	return x.pass.HoldBytes(x.ctx, total)
}

func (x *exchange) holdYAML(values int) error {
	return x.holdBytes(admission.YAMLBytes(x.outcome.RequestBytes, values))
}

func (x *exchange) holdDocument(body document.Value) error {
	return x.holdBytes(admission.DocumentBytes(body))
}

func (x *exchange) leaveLane() {
	if x.pass != nil {
		x.pass.EndHeavyWork()
	}
}

func (x *exchange) leaveGate() {
	if x.pass != nil {
		x.pass.Release()
		x.pass = nil
	}
}
