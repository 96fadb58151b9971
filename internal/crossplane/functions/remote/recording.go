package remote

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// recordingVersion changes if the file's name or its fields do. docs/outside-functions.md describes them.
const recordingVersion = 1

// Indented JSON is larger than the message that it stands for, though seldom by this much.
const recordingExpansion = 16

// Files is where recordings are kept.
type Files interface {
	// Check refuses a name that must not be read.
	Check(name string) error
	Write(name, text string) error
}

// recording is the file for one call.
type recording struct {
	Version  int            `json:"version"`
	Function string         `json:"function"`
	Step     string         `json:"step"`
	Response jsontext.Value `json:"response"`
}

// fileFor names a call's recording by a hash that does not depend on how the request happened to be encoded.
func fileFor(dir string, call exchange) (string, error) {
	var request fnv1.RunFunctionRequest
	if err := proto.Unmarshal(call.request, &request); err != nil {
		return "", err
	}
	request.Meta = nil
	text, err := canonicalJSON(&request)
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256(append([]byte(call.function+"\n"), text...))
	return filepath.Join(dir, hex.EncodeToString(sum[:16])+".json"), nil
}

// canonicalJSON is protobuf's JSON for a message, in the form of RFC 8785.
func canonicalJSON(message proto.Message) (jsontext.Value, error) {
	text, err := protojson.Marshal(message)
	if err != nil {
		return nil, err
	}
	value := jsontext.Value(text)
	err = value.Canonicalize()
	return value, err
}

// recorder saves the replies that pass through it.
type recorder struct {
	files Files
	dir   string
	next  transport
}

func (r *recorder) send(ctx context.Context, call exchange) ([]byte, error) {
	reply, err := r.next.send(ctx, call)
	if err != nil {
		return nil, err
	}
	if err := r.save(call, reply); err != nil {
		return nil, failure("gave a reply that cannot be recorded").WithDetail(err.Error())
	}
	return reply, nil
}

func (r *recorder) save(call exchange, reply []byte) error {
	name, err := fileFor(r.dir, call)
	if err != nil {
		return err
	}
	var response fnv1.RunFunctionResponse
	if err := proto.Unmarshal(reply, &response); err != nil {
		return err
	}
	if response.Meta != nil {
		response.Meta.Tag = "" // it only echoes the request
	}
	saved := recording{Version: recordingVersion, Function: call.function, Step: call.step}
	saved.Response, err = canonicalJSON(&response)
	if err != nil {
		return err
	}
	text, err := json.Marshal(saved, jsontext.WithIndent("  "))
	if err != nil {
		return err
	}
	return r.files.Write(name, string(text)+"\n")
}

// player answers from recordings.
type player struct {
	files      Files
	dir        string
	replyBytes limit.Bytes
}

// replaying answers for every function that is not built in, and for those named even if they are.
func replaying(files Files, dir string, replyBytes limit.Bytes, names []string) (*Functions, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("--replay: %s is not a folder; make it with --record", dir)
	}
	compile := compilerFor(&player{files: files, dir: dir, replyBytes: replyBytes})
	functions := &Functions{Named: map[string]pipeline.Compiler{}, Fallback: compile}
	for _, name := range names {
		functions.Named[name] = compile
	}
	return functions, nil
}

func (p *player) send(_ context.Context, call exchange) ([]byte, error) {
	name, err := fileFor(p.dir, call)
	if err != nil {
		return nil, failure("has a request that cannot be hashed").WithDetail(err.Error())
	}
	reply, err := p.load(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, failure("has no recording of this request in %s; make one with --record %s --function %s=ADDRESS",
			p.dir, p.dir, call.function)
	}
	if err != nil {
		return nil, failure("has a recording that cannot be read, %s", name).WithDetail(err.Error())
	}
	return reply, nil
}

func (p *player) load(name string) ([]byte, error) {
	if err := p.files.Check(name); err != nil {
		return nil, err
	}
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > recordingExpansion*int64(p.replyBytes) {
		return nil, errors.New("it is not a regular file, or is too large for --function-max-reply-bytes")
	}
	content, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	text, err := document.DecodeText(string(content))
	if err != nil {
		return nil, err
	}
	var saved recording
	if err := json.Unmarshal([]byte(text), &saved); err != nil {
		return nil, err
	}
	if saved.Version != recordingVersion {
		return nil, fmt.Errorf("it is of version %d, and this program reads version %d", saved.Version, recordingVersion)
	}
	var response fnv1.RunFunctionResponse
	if err := protojson.Unmarshal(saved.Response, &response); err != nil {
		return nil, err
	}
	return proto.Marshal(&response)
}
