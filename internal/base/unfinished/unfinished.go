// Package unfinished keeps track of the files that are being written, so that the program can end at any moment and
// leave none of them behind.
package unfinished

import (
	"errors"
	"os"
	"sync"
)

var errEnding = errors.New("the program is ending")

type registry struct {
	lock   sync.Mutex
	files  map[*os.File]bool
	ending bool
}

var open registry

// Create makes a file that does not exist yet, and counts it as unfinished until Forget.
func Create(path string) (*os.File, error) { return open.create(path) }

// Forget says that a file is whole, or gone.
func Forget(file *os.File) { open.forget(file) }

// RemoveAll removes the unfinished files, and makes Create fail from then on.
func RemoveAll() { open.removeAll() }

func (r *registry) create(path string) (*os.File, error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.ending {
		return nil, errEnding
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	if r.files == nil {
		r.files = map[*os.File]bool{}
	}
	r.files[file] = true
	return file, nil
}

func (r *registry) forget(file *os.File) {
	r.lock.Lock()
	defer r.lock.Unlock()
	delete(r.files, file)
}

func (r *registry) removeAll() {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.ending = true
	for file := range r.files {
		if os.Remove(file.Name()) != nil {
			// Windows cannot remove a file that is open.
			file.Close()
			os.Remove(file.Name())
		}
	}
	clear(r.files)
}
