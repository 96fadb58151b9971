package files_test

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

func expectRefusal(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the error is %v, want %q", err, want)
	}
	if left, _ := filepath.Glob(".patchbay-*"); len(left) > 0 {
		t.Errorf("%v were left behind", left)
	}
}

func TestOfRunsAtOnceNoEditIsLost(t *testing.T) {
	for _, linked := range []bool{false, true} {
		layOutRepository(t)
		names := []string{"a.yaml", "a.yaml"}
		if linked {
			names[1] = "apps/same.yaml"
			must(t, os.Link(names[0], names[1]))
		}
		for round := range 20 {
			must(t, os.WriteFile("a.yaml", []byte("old"), 0o644))
			var results [2]error
			var runs sync.WaitGroup
			for i, name := range names {
				runs.Go(func() {
					results[i] = files.Replace([]files.Replacement{{Name: name, Old: "old", Text: strconv.Itoa(i)}})
				})
			}
			runs.Wait()
			if (results[0] == nil) == (results[1] == nil) {
				t.Fatalf("in round %d the runs gave %v", round, results)
			}
			expectText(t, "a.yaml", map[bool]string{true: "0", false: "1"}[results[0] == nil])
		}
	}
}

func TestASaveDuringTheRunIsKept(t *testing.T) {
	layOutRepository(t)
	must(t, os.WriteFile("B.YML", []byte("saved"), 0o644))
	for _, late := range []files.Replacement{{Name: "B.YML", Text: "b"}, {Name: "B.YML", Text: "b", Create: 0o644}} {
		err := files.Replace([]files.Replacement{{Name: "a.yaml", Text: "a"}, {Name: "new", Text: "n", Create: 0o644}, late})

		expectRefusal(t, err, "B.YML: it has changed since it was read")
		expectText(t, "a.yaml", "")
		expectText(t, "B.YML", "saved")
		if _, err := os.Stat("new"); err == nil {
			t.Error("a new file was left")
		}
	}
}

func TestHardLinksStayOneFile(t *testing.T) {
	layOutRepository(t)
	must(t, os.WriteFile("a.yaml", []byte("a long text"), 0o644))
	must(t, os.Link("a.yaml", "second"))
	must(t, os.Link("a.yaml", "third"))

	must(t, files.Replace([]files.Replacement{{Name: "a.yaml", Old: "a long text", Text: "a"}, {Name: "second", Old: "a long text", Text: "a"}}))

	expectText(t, "third", "a")
}

func TestExtendedAttributesStay(t *testing.T) {
	layOutRepository(t)
	if err := syscall.Setxattr("a.yaml", "user.origin", []byte("vendor"), 0); err != nil {
		t.Skip(err)
	}
	must(t, files.Write("a.yaml", "a", 0o600))

	value := make([]byte, len("vendor"))
	if _, err := syscall.Getxattr("a.yaml", "user.origin", value); err != nil || string(value) != "vendor" {
		t.Errorf("the attribute is %q (%v)", value, err)
	}
	expectText(t, "a.yaml", "a")
}

func TestTheFilesOfAnotherUser(t *testing.T) {
	const owner, team, user = 1001, 1002, 1003
	layOutRepository(t)
	if err := os.Chown("a.yaml", owner, team); err != nil {
		t.Skip("only root can give a file away")
	}
	must(t, os.Chmod("a.yaml", 0o664))
	must(t, os.Chmod(".", 0o777))
	must(t, os.Chmod("..", 0o777))

	var shared, readOnly error
	var asUser sync.WaitGroup
	asUser.Go(func() {
		runtime.LockOSThread() // the thread ends with the goroutine, and the user with the thread
		_, _, _ = syscall.RawSyscall(syscall.SYS_SETFSGID, team, 0, 0)
		_, _, _ = syscall.RawSyscall(syscall.SYS_SETFSUID, user, 0, 0)
		shared = files.Write("a.yaml", "a", 0o600)
		readOnly = files.Write("B.YML", "b", 0o600)
	})
	asUser.Wait()

	must(t, shared)
	expectText(t, "a.yaml", "a")
	var stat syscall.Stat_t
	must(t, syscall.Stat("a.yaml", &stat))
	if stat.Uid != owner || stat.Gid != team {
		t.Errorf("the file belongs to %d:%d", stat.Uid, stat.Gid)
	}
	expectRefusal(t, readOnly, "permission denied")
	expectText(t, "B.YML", "")
}

func TestAWriteThatFailsKeepsTheOldText(t *testing.T) {
	layOutRepository(t)
	must(t, os.WriteFile("a.yaml", []byte("old"), 0o644))
	var before syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &before))
	const room = 4 << 20
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: before.Max}))
	err := files.Write("a.yaml", strings.Repeat("a", room+1), 0o600)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &before))

	expectRefusal(t, err, "file too large")
	expectText(t, "a.yaml", "old")
}

func TestASignalLeavesNoTemporaryFile(t *testing.T) {
	const count = 5000
	if os.Getenv("REPLACE_MANY") != "" {
		many := make([]files.Replacement, count)
		for i := range many {
			many[i] = files.Replacement{Name: strconv.Itoa(i), Text: "new", Create: 0o600}
		}
		_ = files.Replace(many)
		select {} // the signal ends the process
	}
	if signal.Ignored(syscall.SIGTERM) {
		t.Skip("SIGTERM is ignored")
	}
	program, err := os.Executable()
	must(t, err)
	t.Chdir(t.TempDir())
	child := exec.CommandContext(t.Context(), program, "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "REPLACE_MANY=1")
	must(t, child.Start())
	for entries := []os.DirEntry(nil); len(entries) == 0; {
		entries, _ = os.ReadDir(".")
	}
	must(t, child.Process.Signal(syscall.SIGTERM))

	expectRefusal(t, child.Wait(), "terminated")
	if entries, _ := os.ReadDir("."); len(entries) != 0 && len(entries) != count {
		t.Errorf("%d of %d files were written", len(entries), count)
	}
}
