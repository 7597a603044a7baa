package textfile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-8":                  "aü\nb",
		"UTF-8 with a mark":      "\xef\xbb\xbfaü\nb",
		"Windows-1252":           "a\xfc\nb",
		"UTF-16 LE":              "\xff\xfea\x00\xfc\x00\n\x00b\x00",
		"UTF-16 LE with no mark": "a\x00\xfc\x00\n\x00b\x00",
		"UTF-16 BE":              "\xfe\xff\x00a\x00\xfc\x00\n\x00b",
		"UTF-16 BE with no mark": "\x00a\x00\xfc\x00\n\x00b",
		"UTF-32 LE":              "\xff\xfe\x00\x00a\x00\x00\x00\xfc\x00\x00\x00\n\x00\x00\x00b\x00\x00\x00",
		"UTF-32 BE":              "\x00\x00\xfe\xff\x00\x00\x00a\x00\x00\x00\xfc\x00\x00\x00\n\x00\x00\x00b",
		"CRLF":                   "aü\r\nb",
		"CR":                     "aü\rb",
		"CR CR LF":               "aü\r\r\nb",
		"DOS end mark":           "aü\nb\x1a\x00",
	} {
		path := filepath.Join(t.TempDir(), "a.txt")
		if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := Read(path); err != nil || got != "aü\nb" {
			t.Errorf("%s: got %q (%v)", name, got, err)
		}
	}
}

func TestAMissingFileIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "gone.txt")
	if _, err := Read(path); !errors.Is(err, os.ErrNotExist) || !strings.HasPrefix(err.Error(), path+": ") {
		t.Errorf("got %v", err)
	}
}
