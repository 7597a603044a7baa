package config

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/scorp/scorp/internal/command/script"
)

// Watch calls changed, on a goroutine of its own, soon after the config or a script beside it is saved.
func (p Place) Watch(changed func()) (stop func(), err error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &configWatcher{Watcher: watcher, place: p}
	w.watchFolders()
	go w.run(changed)
	return func() { watcher.Close() }, nil
}

// debounce is how long to wait for more events, since one save is several.
const debounce = 80 * time.Millisecond

// anyFile ends a path that stands for every file in its folder.
const anyFile = "*"

type configWatcher struct {
	*fsnotify.Watcher
	place Place
	paths []string // absolute, with the targets of links
}

func (w *configWatcher) run(changed func()) {
	var quiet <-chan time.Time
	for {
		select {
		case event, open := <-w.Events:
			if !open {
				return
			}
			if event.Op != fsnotify.Chmod && w.concerns(event.Name) {
				quiet = time.After(debounce)
			}
		case <-w.Errors:
		case <-quiet:
			w.watchFolders()
			changed()
		}
	}
}

// watchFolders watches those and not the files, since editors replace files.
func (w *configWatcher) watchFolders() {
	config, _ := filepath.Abs(w.place.Path)
	folder := filepath.Dir(config)
	w.paths = []string{config}
	var scripts []string
	for _, root := range append(w.place.packFolders(), w.place.Plugins(), w.place.Packs()) {
		root, _ = filepath.Abs(root)
		w.paths = append(w.paths, filepath.Join(root, anyFile))
		fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			path := filepath.Join(root, name)
			switch {
			case err != nil, name == ".":
			case entry.IsDir() && isHidden(entry.Name()):
				return fs.SkipDir
			case entry.IsDir():
				w.paths = append(w.paths, filepath.Join(path, anyFile))
			case script.IsFile(name):
				scripts = append(scripts, path)
			}
			return nil
		})
	}
	for _, pattern := range []string{"*", "*/*"} { // modules that are beside ops/
		modules, _ := fs.Glob(os.DirFS(folder), pattern+script.Extension)
		for _, name := range modules {
			scripts = append(scripts, filepath.Join(folder, name))
		}
	}
	for _, path := range append(scripts, config) {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			w.paths = append(w.paths, target)
		}
	}
	for _, path := range w.paths {
		w.watchNearest(filepath.Dir(path))
	}
}

// watchNearest watches a folder, or if it does not exist yet the nearest one above it.
func (w *configWatcher) watchNearest(folder string) {
	err := w.Add(folder)
	if parent := filepath.Dir(folder); err != nil && parent != folder {
		w.watchNearest(parent)
	}
}

// concerns reports whether a name is one of the paths, or a folder on the way to one.
func (w *configWatcher) concerns(name string) bool {
	return slices.ContainsFunc(w.paths, func(path string) bool {
		isAbove := strings.HasPrefix(path, name+string(filepath.Separator))
		return path == name || isAbove || path == filepath.Join(filepath.Dir(name), anyFile)
	})
}
