package cli_test

import ("os";"testing";"runtime/debug")

func TestZZ(t *testing.T) { debug.SetGCPercent(400); t.Chdir("/tmp/pj/perf"); _, o, e := runLine(os.Getenv("ARGS")); t.Log(len(o), e) }
