package cli_test

import (
	"os"
	"path/filepath"
	"testing"
)

// gitStory starts with testdata/platform as the one commit of the branch main.
func gitStory(t *testing.T) story {
	s := newStory(t)
	s.git("init -q -b main", "add .", "commit -qm first")
	return s
}

func (s story) git(commands ...string) {
	s.Helper()
	for _, command := range commands {
		runBefore(s.T, "git -c protocol.file.allow=always "+command)
	}
}

func (s story) renameBucket(composition string) {
	s.Helper()
	s.edit(composition, "name: bucket", "name: storage")
}

const gate = " --fail-on any"

func TestABranchIsNotBlamedForWhatItLacks(t *testing.T) {
	s := gitStory(t)
	s.git("branch mine")
	s.renameBucket(storeComposition)
	s.git("commit -qam theirs", "checkout -q mine")
	s.run("diff . --base main"+gate, 0, "no changes")

	s.git("commit -q --allow-empty -m mine", "merge -q --no-commit main")
	s.run("diff . --base main"+gate, 0, "no changes")

	s.git("merge --abort", "checkout -q --orphan apart", "commit -qm apart")
	s.run("diff . --base main", 2, "no commit in common")
}

func TestAMovedFolderIsFollowed(t *testing.T) {
	s := gitStory(t)
	s.must(os.Rename("apis", "platform"))
	s.run("diff platform --base HEAD"+gate, 0, "no changes")
	s.renameBucket("platform/store/composition.yaml")
	s.run("diff platform --base HEAD --fail-on delete", 1, "HEAD:apis/store/composition.yaml:16: delete")

	s.must(os.Rename("platform", "apis"))
	s.must(os.Rename(storeComposition, "apis/queue/store.yaml"))
	s.run("diff apis/queue --base HEAD --crds apis/store --fail-on delete", 1, "delete bucket")
}

func TestAFilterIsRun(t *testing.T) {
	s := newStory(t)
	s.write(".gitattributes", "composition.yaml filter=coded\n")
	s.git("init -q")
	s.write(".git/config", s.read(".git/config")+"[filter \"coded\"]\nclean = tr a-z b-za\nsmudge = tr b-za a-z\n")
	s.git("add .", "commit -qm first")
	s.run("diff . --base HEAD"+gate, 0, "no changes")
	s.renameBucket(storeComposition)
	s.run("diff . --base HEAD --fail-on delete", 1, "delete bucket")
}

func TestASubmoduleIsRead(t *testing.T) {
	s := gitStory(t)
	inner, _ := os.Getwd()
	t.Chdir(t.TempDir())
	s.git("init -q", "submodule -q add "+inner+" sub", "commit -qm first")
	s.run("diff . --base HEAD"+gate, 0, "no changes")

	s.renameBucket("sub/" + storeComposition)
	s.git("-C sub commit -qam rename")
	s.run("diff . --base HEAD --fail-on delete", 1, "HEAD:sub/apis/store/composition.yaml:16: delete")
	s.run("diff sub/apis --base HEAD --fail-on delete", 1, "delete bucket")

	s.write("own.yaml", "kind: Composition\napiVersion: apiextensions.crossplane.io/v1\nspec: {}")
	s.git("add .", "commit -qm second", "submodule -q deinit sub")
	s.run("diff . --base HEAD"+gate, 0, "no changes")
	s.run("diff . --base HEAD~", 2, "sub has changed, and is not checked out")
}

func TestASparseCheckoutLacksNothing(t *testing.T) {
	s := gitStory(t)
	s.edit("apis/queue/composition.yaml", "retention: 7", "retention: 8")
	s.git("commit -qam second", "sparse-checkout set --sparse-index apis/store crds")
	s.run("diff . --base HEAD"+gate, 0, "no changes")
	s.run("diff . --base HEAD~", 2, "apis/queue/composition.yaml has changed, and is not checked out")
}

func TestTheHookOfAWorkTree(t *testing.T) {
	s := gitStory(t)
	main, _ := os.Getwd()
	other := filepath.Join(t.TempDir(), "other")
	s.git("worktree add -q " + other)
	t.Chdir(other)
	t.Setenv("GIT_DIR", filepath.Join(main, ".git/worktrees/other"))
	t.Setenv("GIT_INDEX_FILE", filepath.Join(main, ".git/worktrees/other/index"))
	s.run("diff apis --base HEAD"+gate, 0, "no changes")
	s.renameBucket(storeComposition)
	s.run("diff apis --base HEAD --fail-on delete", 1, "delete bucket")
}

func TestWhatLiesOutsideTheFolderIsReadFromGitToo(t *testing.T) {
	s := newStory(t)
	s.write("upbound.yaml", "{kind: Project, spec: {repository: example.org/a/b}}")
	s.write("functions/c/a.gotmpl", `{apiVersion: v1, kind: ConfigMap, metadata: {annotations: { {{ setResourceNameAnnotation "one" }} } } }`)
	s.write("shared/composition.txt", `{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: queue},
		spec: {compositeTypeRef: {apiVersion: example.org/v1, kind: Queue}, pipeline: [{step: a, functionRef: {name: a-bc}}]}}`)
	s.must(os.Remove("apis/queue/composition.yaml"))
	s.must(os.Symlink("../../shared/composition.txt", "apis/queue/composition.yaml"))
	s.git("init -q", "add .", "commit -qm first")
	s.run("diff apis --base HEAD"+gate, 0, "no changes")
	s.edit("functions/c/a.gotmpl", "one", "two")
	s.run("diff apis --base HEAD --fail-on delete", 1, "HEAD:functions/c/a.gotmpl:1: delete one")
}

func TestWhatGitIgnoresIsNoChangeToAFunction(t *testing.T) {
	s := newStory(t)
	s.edit("apis/queue/composition.yaml", "  - step: render", "  - {step: a, functionRef: {name: function-own}}\n  - step: render")
	s.write("function-own/main.go", "package main")
	s.write(".gitignore", "built\n")
	s.git("init -q", "add .", "commit -qm first")
	s.write("function-own/built", "a program")
	s.run("diff . --base HEAD"+gate, 0, "no changes")
	s.write("function-own/more.go", "package main")
	s.run("diff . --base HEAD --fail-on delete", 1, "unchecked")
}
