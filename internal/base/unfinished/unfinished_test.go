package unfinished

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyFinishedFilesAreLeft(t *testing.T) {
	var r registry
	folder := t.TempDir()
	create := func(name string) *os.File {
		file, err := r.create(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { file.Close() })
		return file
	}
	r.forget(create("whole"))
	create("half")
	if _, err := r.create(filepath.Join(folder, "whole")); !os.IsExist(err) {
		t.Errorf("creating a file again gave %v", err)
	}
	r.removeAll()
	if _, err := r.create(filepath.Join(folder, "late")); err != errEnding {
		t.Errorf("creating a file afterwards gave %v", err)
	}
	if left, _ := os.ReadDir(folder); len(left) != 1 || left[0].Name() != "whole" {
		t.Errorf("%v are left", left)
	}
}
