package document

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"weak"

	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

// Extension is that of a document's file.
const Extension = ".scorp"

// IsNative reports whether a path names a document.
func IsNative(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }

// File is where a document is kept, and what was last put there. Any goroutine may use it.
type File struct {
	mu     sync.Mutex
	path   string      // absolute; only a suggestion while onDisk is nil
	onDisk fs.FileInfo // as it was read or written
	scene  *scene.Scene
	newest weak.Pointer[Step]
	turn   chan struct{} // closed once the latest save has ended
}

// NewFile is the file of a document that has none yet, and whose history holds nothing to lose. It takes its name from
// the model or script at from, if there is one.
func NewFile(from string, h History) *File {
	f := &File{scene: h.current.Scene, newest: weak.Make(h.newest())}
	if from != "" {
		f.path, _ = filepath.Abs(strings.TrimSuffix(from, filepath.Ext(from)) + Extension)
	}
	return f
}

// UnsavedFile is NewFile for a document of which nothing is saved.
func UnsavedFile(from string) *File { return NewFile(from, Begin(new(scene.Scene), 0)) }

// Open reads a document. progress is as for objio.
func Open(path string, progress func(done float64) error) (Document, *File, error) {
	source, err := safefile.Open(path, progress)
	if err != nil {
		return Document{}, nil, err
	}
	defer source.Close()
	d, err := Read(source)
	if err != nil {
		return Document{}, nil, safefile.Explain(path, err)
	}
	f := NewFile("", d.History)
	f.path, _ = filepath.Abs(path)
	f.onDisk = source.Info
	return d, f, nil
}

// Path is where the document is, or might go. It is empty if nothing suggests a name.
func (f *File) Path() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.path
}

// Name is the last part of a document's path.
func Name(path string) string { return filepath.Base(cmp.Or(path, "untitled"+Extension)) }

// Named reports whether the document has been read from Path or written to it.
func (f *File) Named() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.onDisk != nil
}

// Ours reports whether saving to Path would replace only what this document read or wrote there.
func (f *File) Ours() bool {
	f.Wait()
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.onDisk == nil {
		return false
	}
	now, err := os.Stat(f.path)
	return err != nil || now.Size() == f.onDisk.Size() && now.ModTime().Equal(f.onDisk.ModTime())
}

// Unsaved reports whether the objects of s differ from those last read or written.
func (f *File) Unsaved(s *scene.Scene) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(s.Changed(f.scene)) > 0 || s.Unit() != f.scene.Unit() || !s.Inside(inside.Key{}).SameMaterials(f.scene)
}

// Holds reports whether the file lacks nothing of h, not even a step that was undone.
func (f *File) Holds(h History) bool {
	if f.Unsaved(h.current.Scene) {
		return false
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.newest.Value() == h.newest()
}

// Save takes a place in the queue of saves. write waits for its turn, and must be called once, from any goroutine.
func (f *File) Save(path string, d Document, withHistory bool) (write func() error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	before := f.turn
	done := make(chan struct{})
	newest := d.History.newest()
	f.turn = done
	if !withHistory {
		d.History = d.History.Restart(d.History.current.Scene)
	}
	return func() error {
		defer close(done)
		if before != nil {
			<-before
		}
		if err := safefile.Replace(path, d.Write); err != nil {
			return err
		}
		f.mu.Lock()
		defer f.mu.Unlock()
		f.path, _ = filepath.Abs(path)
		f.onDisk, _ = os.Stat(path)
		f.scene = d.History.current.Scene
		f.newest = weak.Make(newest)
		return nil
	}
}

// Wait returns once the saves that have been asked for are over.
func (f *File) Wait() {
	f.mu.Lock()
	turn := f.turn
	f.mu.Unlock()
	if turn != nil {
		<-turn
	}
}
