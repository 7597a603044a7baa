package workbench

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/objio"
)

const mostRecent = 10

// Recent lists the files last read or written, newest first. It is a convenience, so failing to keep it is no error.
type Recent []string

// IsModel reports whether a name has the extension of a format that can be read.
func IsModel(name string) bool {
	return slices.Contains(objio.Extensions(), strings.ToLower(filepath.Ext(name)))
}

// StateFolder holds what scorp remembers between runs.
func StateFolder() string {
	if state := os.Getenv("XDG_STATE_HOME"); state != "" {
		return filepath.Join(state, "scorp")
	}
	if runtime.GOOS == "windows" {
		local, _ := os.UserCacheDir() // which is LocalAppData, and not only for caches
		return filepath.Join(local, "scorp")
	}
	home, _ := os.UserHomeDir()
	return filepath.Join(home, ".local", "state", "scorp")
}

func recentFile() string { return filepath.Join(StateFolder(), "recent.json") }

func loadRecent() (r Recent) {
	data, err := os.ReadFile(recentFile())
	if err != nil || json.Unmarshal(data, &r) != nil {
		return nil
	}
	return r
}

// Add puts a file at the top. It starts from what is on the disk, since another window may have added to that.
func (r *Recent) Add(path string) {
	path, err := filepath.Abs(path)
	if err != nil {
		return
	}
	others := slices.DeleteFunc(loadRecent(), func(old string) bool { return old == path })
	list := append(Recent{path}, others...)
	*r = list[:min(len(list), mostRecent)]
	if os.MkdirAll(filepath.Dir(recentFile()), 0o700) == nil {
		safefile.Replace(recentFile(), func(w io.Writer) error { return json.NewEncoder(w).Encode(*r) })
	}
}
