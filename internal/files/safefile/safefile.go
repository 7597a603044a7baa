// Package safefile writes files so that a failure or a crash never harms one that was good, and opens them within
// limits.
package safefile

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"unicode"

	"github.com/scorp/scorp/internal/base/unfinished"
)

// Replace fills a temporary file beside path, and renames it over path once it is whole and on the disk. A link is
// followed, and an existing file's permissions are kept.
func Replace(path string, write func(io.Writer) error) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	old, statErr := os.Stat(target)
	if statErr == nil && !old.Mode().IsRegular() {
		return fmt.Errorf("%s: not a regular file", path)
	}
	if statErr == nil && old.Mode().Perm()&0o222 == 0 {
		return fmt.Errorf("%s: the file is read-only", path)
	}
	temp, err := Claim(filepath.Join(filepath.Dir(target), ".scorp-"+rand.Text()+".tmp"))
	if err != nil {
		return Explain(path, err)
	}
	defer unfinished.Forget(temp)
	defer os.Remove(temp.Name())
	if statErr == nil {
		_ = temp.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if err := fill(temp, write); err != nil {
		return Explain(path, err)
	}
	if err := os.Rename(temp.Name(), target); err != nil {
		return Explain(path, err)
	}
	SyncFolder(filepath.Dir(target))
	return nil
}

// SyncFolder makes a rename outlast a power cut, on the systems that can.
func SyncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		folder.Sync()
		folder.Close()
	}
}

// Claim creates path, and fails with fs.ErrExist if it is there already. Unless it is then given to Fill, it is
// removed when the program ends.
func Claim(path string) (*os.File, error) { return unfinished.Create(path) }

// Fill writes a claimed file through to the disk and closes it. On failure it removes the file.
func Fill(file *os.File, write func(io.Writer) error) error {
	defer unfinished.Forget(file)
	return fill(file, write)
}

func fill(file *os.File, write func(io.Writer) error) error {
	err := write(file)
	if err == nil {
		err = file.Sync()
	}
	closeErr := file.Close()
	if err == nil {
		err = closeErr
	}
	if err != nil {
		os.Remove(file.Name())
	}
	return err
}

// Explain words an error as "path: cause", leaving out system calls and temporary names.
func Explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	} else if inner, ok := errors.AsType[*os.LinkError](err); ok {
		err = inner.Err
	}
	if code, isSystems := err.(syscall.Errno); isSystems && code.Is(fs.ErrNotExist) {
		err = errAbsent{code}
	}
	return fmt.Errorf("%s: %w", path, err)
}

// errAbsent has the same words on every system.
type errAbsent struct{ syscall.Errno }

func (errAbsent) Error() string { return "no such file or directory" }

// Put is Replace for bytes that are at hand.
func Put(path string, data []byte) error {
	return Replace(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// PutNew is Put under the first name, numbering on from a stem, that is free or holds the same bytes.
func PutNew(folder, stem, extension string, data []byte) (name string, err error) {
	for n := 1; ; n++ {
		name = stem + extension
		if n > 1 {
			name = fmt.Sprint(stem, "_", n, extension)
		}
		path := filepath.Join(folder, name)
		if _, err := os.Lstat(path); err != nil {
			return name, Put(path, data)
		}
		if there, _ := os.ReadFile(path); bytes.Equal(there, data) {
			return name, nil
		}
	}
}

// deviceName matches those that Windows takes for a device in any folder.
var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)

// PlainName can stand in a line of text, and as the name of a file in a folder.
func PlainName(name string) string {
	if stem, _, _ := strings.Cut(strings.Trim(name, " .-"), "."); deviceName.MatchString(stem) {
		name = "_" + strings.TrimLeft(name, " .-")
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|#`, r) {
			return '_'
		}
		return r
	}, strings.Trim(name, " .-"))
}
