package functionserver

import (
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/reflection"
	"google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/grpc/reflection/grpc_reflection_v1alpha"
	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
)

// registerReflection lets tools such as grpcurl learn the protocol from the server.
func registerReflection(server *grpc.Server) error {
	beta, err := betaDescriptor()
	if err != nil {
		return err
	}
	files := new(protoregistry.Files)
	err = files.RegisterFile(beta)
	protoregistry.GlobalFiles.RangeFiles(func(file protoreflect.FileDescriptor) bool {
		if err == nil {
			err = files.RegisterFile(file)
		}
		return err == nil
	})
	options := reflection.ServerOptions{Services: server, DescriptorResolver: files}
	grpc_reflection_v1.RegisterServerReflectionServer(server, reflection.NewServerV1(options))
	grpc_reflection_v1alpha.RegisterServerReflectionServer(server, reflection.NewServer(options))
	return err
}

// betaDescriptor describes v1beta1, which is v1 under another name.
func betaDescriptor() (protoreflect.FileDescriptor, error) {
	v1 := new(fnv1.RunFunctionRequest).ProtoReflect().Descriptor().ParentFile()
	text, err := prototext.Marshal(protodesc.ToFileDescriptorProto(v1))
	if err != nil {
		return nil, err
	}
	renamed := strings.NewReplacer("fn.proto.v1", "fn.proto.v1beta1", "v1/", "v1beta1/").Replace(string(text))
	var file descriptorpb.FileDescriptorProto
	if err := prototext.Unmarshal([]byte(renamed), &file); err != nil {
		return nil, err
	}
	return protodesc.NewFile(&file, protoregistry.GlobalFiles)
}
