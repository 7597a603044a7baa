package workbench

import (
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

// textureWatcher reloads the images of the scene's materials when their files are saved.
type textureWatcher struct {
	w       *Workbench
	scene   *scene.Scene
	watcher *fsnotify.Watcher // nil until there is a file to watch
	paths   map[string]bool
	pending map[string]*time.Timer
}

// follow watches folders and not files, since painting programs replace those.
func (t *textureWatcher) follow(s *scene.Scene) {
	isSame := t.scene != nil && s.Inside(inside.Key{}).SameMaterials(t.scene)
	t.scene = s
	if isSame {
		return
	}
	t.paths = map[string]bool{}
	for n := range s.Materials() {
		m, _ := s.Material(n + 1)
		for _, image := range m.Maps() {
			if image != nil && image.Path != "" && t.start() {
				t.paths[image.Path] = true
				_ = t.watcher.Add(filepath.Dir(image.Path)) // which may have been on another computer
			}
		}
	}
}

func (t *textureWatcher) start() bool {
	if t.watcher != nil {
		return true
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return false
	}
	t.watcher = watcher
	t.pending = map[string]*time.Timer{}
	go func() {
		for {
			select {
			case event, open := <-watcher.Events:
				if !open {
					return
				}
				if event.Has(fsnotify.Write | fsnotify.Create) {
					t.w.Post(func() { t.changed(event.Name) })
				}
			case <-watcher.Errors:
			}
		}
	}()
	return true
}

// changed waits until the file has been quiet for a while, and until no tool is in use.
func (t *textureWatcher) changed(path string) {
	const quiet = 250 * time.Millisecond
	if !t.paths[path] {
		return
	}
	if timer := t.pending[path]; timer != nil {
		timer.Stop()
	}
	t.pending[path] = time.AfterFunc(quiet, func() {
		t.w.Post(func() {
			if t.w.Modes.UsingTool() || t.w.Modes.Game() != nil {
				t.changed(path)
				return
			}
			t.w.Commands.RunBuiltin("reload_texture", starlark.String(path))
		})
	})
}

func (t *textureWatcher) stop() {
	t.paths = nil
	for _, timer := range t.pending {
		timer.Stop()
	}
	if t.watcher != nil {
		t.watcher.Close()
	}
}
