package journal

import (
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/uuid"

	"github.com/scorp/scorp/internal/files/safefile"
)

const (
	suffix      = ".journal"
	freshSuffix = ".new"
	lockSuffix  = ".lock"
)

// place is the files of one journal. Its window holds the lock, which the system lets go however the window ends.
type place struct {
	stem string
	lock *flock.Flock
}

func placeAt(stem string) place { return place{stem, flock.New(stem + lockSuffix)} }

func newPlace(folder string) place {
	return placeAt(filepath.Join(folder, time.Now().UTC().Format("20060102-150405-")+uuid.NewString()[:8]))
}

func (p place) claim() error {
	if err := os.MkdirAll(filepath.Dir(p.stem), 0o700); err != nil {
		return err
	}
	return p.lock.Lock()
}

// abandoned also holds where the lock cannot be tried, as on a read-only disk.
func (p place) abandoned() bool {
	defer p.lock.Close()
	free, err := p.lock.TryRLock()
	return free || err != nil
}

func (p place) remove() error {
	err := os.Remove(p.stem + suffix)
	os.Remove(p.stem + freshSuffix)
	p.lock.Close() // or Windows would not remove it
	os.Remove(p.stem + lockSuffix)
	return safefile.Explain(p.stem+suffix, err)
}
