// Command plain lists the lines of Go that are too wide, or that hide an action. Its arguments are files and folders.
package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	clean := true
	for _, root := range os.Args[1:] {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || !strings.HasSuffix(path, ".go") {
				return err
			}
			source, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			faults, err := faultsOf(path, source)
			for _, f := range faults {
				fmt.Printf("%s:%d: %s\n", path, f.line, f.cause)
				clean = false
			}
			return err
		})
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			clean = false
		}
	}
	if !clean {
		os.Exit(1)
	}
}
