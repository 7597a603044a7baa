package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestReplaceIsAllOrNothing(t *testing.T) {
	dir := t.TempDir()
	if runtime.GOOS == "windows" {
		t.Skip("it needs links and permissions")
	}
	file, link := filepath.Join(dir, "good"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(file, []byte("old"), 0o600), os.Symlink(file, link)); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		failure error
		want    string
	}{{errors.New("disk full"), "old"}, {nil, "new"}} {
		err := Replace(link, func(w io.Writer) error {
			io.WriteString(w, "new")
			return c.failure
		})
		got, _ := os.ReadFile(file)
		entries, _ := os.ReadDir(dir)
		info, _ := os.Stat(file)
		if !errors.Is(err, c.failure) || string(got) != c.want || len(entries) != 2 || info.Mode().Perm() != 0o600 {
			t.Errorf("error %v leaves %q with mode %v among %v", err, got, info.Mode(), entries)
		}
	}
}

func TestPutNewReplacesNothing(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct{ data, want string }{
		{"x", "a.png"}, {"y", "a_2.png"}, {"x", "a.png"}, {"z", "a_3.png"},
	} {
		name, err := PutNew(dir, "a", ".png", []byte(c.data))
		got, _ := os.ReadFile(filepath.Join(dir, name))
		if err != nil || name != c.want || string(got) != c.data {
			t.Errorf("%q goes to %s, which holds %q (%v)", c.data, name, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	dir := t.TempDir()
	locked := filepath.Join(dir, "locked")
	if err := os.WriteFile(locked, nil, 0o400); err != nil {
		t.Fatal(err)
	}
	_, opened := Open(dir, nil)
	for want, err := range map[string]error{
		locked + ": the file is read-only": Put(locked, nil),
		dir + ": not a regular file":       Put(dir, nil),
		dir + ": is a directory":           opened,
	} {
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestProgressStopsAReading(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	if err := Put(path, make([]byte, 10_000)); err != nil {
		t.Fatal(err)
	}
	stop := errors.New("stop")
	source, err := Open(path, func(done float64) error {
		if done > 0 {
			return stop
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	defer source.Close()
	if data, err := io.ReadAll(source); err != stop || len(data) == 10_000 {
		t.Errorf("it reads %d bytes, and gives %v", len(data), err)
	}
}

func TestAPlainNameIsNoDevice(t *testing.T) {
	for name, want := range map[string]string{"con": "_con", "Aux.1": "_Aux.1", "cone": "cone", "a/b": "a_b"} {
		if got := PlainName(name); got != want {
			t.Errorf("%q becomes %q, want %q", name, got, want)
		}
	}
}
