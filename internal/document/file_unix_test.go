//go:build unix

package document

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// The system's limit on the size of a file makes the real write fail, as a full disk does.
func TestASaveThatFailsAtAnyByteLeavesTheOldFile(t *testing.T) {
	if os.Getenv("SCORP_TEST_ALONE") == "" { // the limit would also hit the log that go test keeps
		alone := exec.Command(os.Args[0], "-test.run", t.Name())
		alone.Env = append(os.Environ(), "SCORP_TEST_ALONE=1")
		if out, err := alone.CombinedOutput(); err != nil {
			t.Fatalf("%s", out)
		}
		return
	}
	folder := t.TempDir()
	d := sample()
	path := filepath.Join(folder, "a.scorp")
	file := UnsavedFile("")
	os.WriteFile(path, []byte("the old file"), 0o666)
	var usual syscall.Rlimit
	syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual)
	for room := range len(encoded(d)) {
		syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(room), Max: usual.Max})
		err := file.Save(path, d, true)()
		syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)
		now, _ := os.ReadFile(path)
		all, _ := os.ReadDir(folder)
		if err == nil || string(now) != "the old file" || len(all) != 1 || !file.Unsaved(d.History.Current().Scene) {
			t.Fatalf("with room for %d bytes: %v, and the folder holds %v", room, err, all)
		}
	}
	if err := file.Save(path, d, true)(); err != nil || !file.Holds(d.History) || !file.Ours() {
		t.Fatal(err)
	}
	os.WriteFile(path, []byte("someone else's"), 0o666)
	if file.Ours() {
		t.Error("a change by another program goes unseen")
	}
}
