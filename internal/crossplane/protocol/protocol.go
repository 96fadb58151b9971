// Package protocol converts between the pipeline's types and the messages of Crossplane's RunFunction, for both
// ends of a call.
//
// Most of a message is protobuf Structs, and the generated code makes three allocations for each of their values.
// So Structs go straight between their encoded form and documents, and the generated types carry the rest.
package protocol

import (
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/patchbay-dev/patchbay/internal/fault"
)

// The two names of the gRPC service. Their messages are encoded alike.
const (
	ServiceV1      = "apiextensions.fn.proto.v1.FunctionRunnerService"
	ServiceV1Beta1 = "apiextensions.fn.proto.v1beta1.FunctionRunnerService"
)

// Method is the service's one method.
const Method = "RunFunction"

// Envelope carries an encoded message through gRPC. It declares no fields, so protobuf keeps them all as they came.
type Envelope = emptypb.Empty

// Wrap puts an encoded message into an envelope.
func Wrap(message []byte) *Envelope {
	envelope := new(Envelope)
	envelope.ProtoReflect().SetUnknown(message)
	return envelope
}

// Unwrap returns the encoded message in an envelope.
func Unwrap(envelope *Envelope) []byte {
	return envelope.ProtoReflect().GetUnknown()
}

func malformed(cause string) error {
	return fault.New(fault.MalformedBody, "", "%s", cause)
}

var errNotProtobuf = malformed("the message is not valid protobuf")
