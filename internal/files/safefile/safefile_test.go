package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestReplaceIsAllOrNothing(t *testing.T) {
	dir := t.TempDir()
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
