//go:build e2e

package e2e

import (
	"crypto/tls"
	"crypto/x509"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/patchbay-dev/patchbay/internal/daemon/reload/certtest"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

// image is an OCI archive that tar has unpacked, so that no part of what built it also reads it.
type image struct {
	root      string
	reference string
	layers    []document.Value
	config    document.Value
	blob      func(descriptor document.Value) string
}

func unpackImage(t *testing.T, archive string) image {
	t.Helper()
	layout := t.TempDir()
	runIn(t, ".", "tar", "-C", layout, "-xf", archive)
	i := image{root: t.TempDir()}
	i.blob = func(descriptor document.Value) string {
		return filepath.Join(layout, "blobs", strings.Replace(descriptor.Get("digest").Str(), ":", "/", 1))
	}
	entry := documenttest.ParseFile(t, filepath.Join(layout, "index.json"))[0].Get("manifests").Item(0)
	i.reference = entry.Dig("annotations", "org.opencontainers.image.ref.name").Str()
	manifest := documenttest.ParseFile(t, i.blob(entry))[0]
	i.config = documenttest.ParseFile(t, i.blob(manifest.Get("config")))[0].Get("config")
	i.layers = manifest.Get("layers").Items()
	for _, layer := range i.layers {
		runIn(t, ".", "tar", "-C", i.root, "-xpzf", i.blob(layer))
	}
	if err := os.Chmod(i.root, 0o755); err != nil {
		t.Fatal(err)
	}
	return i
}

// command runs the entry point with the image as its root. The user is the image's own if it is "".
func (i image) command(t *testing.T, user string, args ...string) *exec.Cmd {
	t.Helper()
	if user == "" {
		user = i.config.Get("User").Str()
	}
	uid, gid := i.lookUp(t, user)
	entrypoint := texts(i.config.Get("Entrypoint"))
	command := &exec.Cmd{Path: entrypoint[0], Args: append(entrypoint, args...), Env: texts(i.config.Get("Env")), Dir: "/"}
	command.SysProcAttr = &syscall.SysProcAttr{Chroot: i.root, Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}
	if os.Getuid() != 0 { // only in a namespace of its own may another user change its root
		command.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER
		command.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{ContainerID: uid, HostID: os.Getuid(), Size: 1}}
		command.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{ContainerID: gid, HostID: os.Getgid(), Size: 1}}
		command.SysProcAttr.Credential.NoSetGroups = true
	}
	return command
}

// lookUp takes UID:GID, or a name in the image's /etc/passwd, as a container runtime does.
func (i image) lookUp(t *testing.T, user string) (uid, gid int) {
	t.Helper()
	passwd, _ := os.ReadFile(filepath.Join(i.root, "etc/passwd"))
	if entry := regexp.MustCompile(`(?m)^` + user + `:x:(\d+:\d+):`).FindSubmatch(passwd); entry != nil {
		user = string(entry[1])
	}
	userID, groupID, _ := strings.Cut(user, ":")
	uid, _ = strconv.Atoi(userID)
	gid, _ = strconv.Atoi(groupID)
	if uid == 0 || gid == 0 {
		t.Fatalf("the user %q is root, or is not in the image", user)
	}
	return uid, gid
}

func texts(list document.Value) []string {
	all := []string{}
	for _, item := range list.Items() {
		all = append(all, item.Str())
	}
	return all
}

func TestEachImageRunsAsItsUser(t *testing.T) {
	dist := t.TempDir()
	runIn(t, ".", "make", "images", "VERSION=v0.0.1", "DIST="+dist)
	for name, run := range map[string]func(*testing.T, image){
		"patchbay":          runServerImage,
		"patchbay-fn":       runKRMImage,
		"function-patchbay": runCrossplanePackage,
	} {
		t.Run(name, func(t *testing.T) {
			i := unpackImage(t, filepath.Join(dist, name+"-v0.0.1-linux-"+runtime.GOARCH+".oci.tar"))
			if i.reference != "localhost/"+name+":v0.0.1" {
				t.Errorf("the image is named %q", i.reference)
			}
			run(t, i)
		})
	}
}

func runServerImage(t *testing.T, i image) {
	s := watch(t, i.command(t, "", "--addr", "127.0.0.1:0"))
	listening := documenttest.Parse(t, s.awaitLog(t, `"msg":"listening"`, 1))
	documenttest.AssertEqual(t, listening.Get("version"), "v0.0.1")
	s.URL = listening.Get("url").Str()
	postTraced(t, s, "Traceparent", "")
	s.terminate(t)

	authorities, _ := os.ReadFile(filepath.Join(i.root, "etc/ssl/certs/ca-certificates.crt"))
	if !x509.NewCertPool().AppendCertsFromPEM(authorities) {
		t.Error("the image trusts no authority")
	}
}

func runKRMImage(t *testing.T, i image) {
	const list = "items: [{kind: A, a: old}]\nfunctionConfig: {kind: ConfigMap, data: {by-value: old, put-value: new}}\n"
	for _, user := range []string{"", "nobody"} {
		command := i.command(t, user)
		command.Stdin = strings.NewReader(list)
		output, err := command.CombinedOutput()
		if err != nil || !strings.Contains(string(output), "{kind: A, a: new}") {
			t.Errorf("as %q: %v\n%s", user, err, output)
		}
	}
}

// Crossplane reads the package from one layer, and starts the image as user 2000 with certificates in a folder.
func runCrossplanePackage(t *testing.T, i image) {
	var packages []string
	for _, layer := range i.layers {
		if layer.Dig("annotations", "io.crossplane.xpkg").Str() == "base" {
			packages = append(packages, runIn(t, ".", "tar", "-xzOf", i.blob(layer), "package.yaml"))
		}
	}
	if len(packages) != 1 {
		t.Fatalf("%d layers are the package's base", len(packages))
	}
	documenttest.AssertEqual(t, documenttest.Parse(t, packages[0]).Without("metadata", "spec"), "{apiVersion: meta.pkg.crossplane.io/v1, kind: Function}")

	crossplane := certtest.New(t, "crossplane")
	certificates := fstest.MapFS{}
	for name, content := range crossplane.Files {
		certificates["tls/server/"+name] = &fstest.MapFile{Data: []byte(content)}
	}
	if err := os.CopyFS(i.root, certificates); err != nil {
		t.Fatal(err)
	}
	config := crossplane.Config
	config.NextProtos = []string{"h2"}
	for _, user := range []string{"", "2000:2000"} {
		command := i.command(t, user, "--address", "127.0.0.1:0")
		command.Env = append(command.Env, "TLS_SERVER_CERTS_DIR=/tls/server")
		s := watch(t, command)
		address := documenttest.Parse(t, s.awaitLog(t, `"msg":"listening"`, 1)).Get("address").Str()
		connection, err := tls.Dial("tcp", address, config)
		if err != nil {
			t.Fatal(err)
		}
		if protocol := connection.ConnectionState().NegotiatedProtocol; protocol != "h2" {
			t.Errorf("as %q it speaks %q", user, protocol)
		}
		connection.Close()
		s.terminate(t)
	}
}
