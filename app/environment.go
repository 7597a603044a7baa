package app

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// dropRelativeFolders does as the XDG Base Directory Specification says, for scorp and its libraries alike.
func dropRelativeFolders() {
	for _, kind := range []string{"CONFIG_HOME", "STATE_HOME", "CACHE_HOME", "DATA_HOME", "CONFIG_DIRS", "DATA_DIRS"} {
		name := "XDG_" + kind
		folders := []string{os.Getenv(name)}
		if strings.HasSuffix(kind, "DIRS") {
			folders = filepath.SplitList(folders[0])
		}
		folders = slices.DeleteFunc(folders, func(folder string) bool { return !filepath.IsAbs(folder) })
		if len(folders) == 0 {
			os.Unsetenv(name)
		} else {
			os.Setenv(name, strings.Join(folders, string(filepath.ListSeparator)))
		}
	}
}
