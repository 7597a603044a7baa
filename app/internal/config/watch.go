package config

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// Watch calls changed, on a goroutine of its own, soon after the config or a script beside it is saved.
func (p Place) Watch(changed func()) (stop func(), err error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	// Folders are watched, since editors replace files. For one that does not exist yet, the nearest above it stands in.
	var watched []string
	look := func() {
		config, _ := filepath.Abs(p.Path)
		plugins, _ := filepath.Abs(p.Plugins())
		scripts, _ := filepath.Glob(filepath.Join(plugins, "*.star"))
		watched = []string{config, filepath.Join(plugins, "*")}
		for _, path := range append(scripts, config) {
			if target, err := filepath.EvalSymlinks(path); err == nil {
				watched = append(watched, target)
			}
		}
		for _, path := range watched {
			for folder := filepath.Dir(path); watcher.Add(folder) != nil && folder != filepath.Dir(folder); {
				folder = filepath.Dir(folder)
			}
		}
	}
	matters := func(name string) bool {
		return slices.ContainsFunc(watched, func(path string) bool {
			return path == name || strings.HasPrefix(path, name+string(filepath.Separator)) || path == filepath.Join(filepath.Dir(name), "*")
		})
	}
	look()
	go func() {
		const lull = 80 * time.Millisecond // since one save is several events
		for settled := (<-chan time.Time)(nil); ; {
			select {
			case event, open := <-watcher.Events:
				if !open {
					return
				} else if matters(event.Name) && event.Op != fsnotify.Chmod {
					settled = time.After(lull)
				}
			case <-watcher.Errors:
			case <-settled:
				look()
				changed()
			}
		}
	}()
	return func() { watcher.Close() }, nil
}
