// Package repair mends meshes. Each step returns how much it did, and does nothing to a sound solid. Job.Solid takes
// all the steps in turn.
package repair

import (
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/winding"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

// Job runs searches and steps, which all give up soon after its progress has failed. What they return, and what they
// leave in an editor, then means nothing. The zero value never gives up.
type Job struct {
	progress func(float64) error
	share    float64 // that is done
	ticks    int
	failure  atomic.Pointer[error]
}

// NewJob takes a function that may be called from any goroutine.
func NewJob(progress func(float64) error) *Job { return &Job{progress: progress} }

// Err reports progress, and returns why the job gave up, if it has. Any goroutine may call it.
func (j *Job) Err() error {
	if failure := j.failure.Load(); failure != nil {
		return *failure
	}
	if j.progress == nil {
		return nil
	}
	err := j.progress(j.share)
	if err != nil {
		j.failure.Store(&err)
	}
	return err
}

// stopped is Err for each turn of a loop whose turns are short.
func (j *Job) stopped() bool {
	j.ticks++
	if j.ticks%256 == 0 {
		return j.Err() != nil
	}
	return j.failure.Load() != nil
}

// mostPerCommit is of the elements that a step changes between commits, which cannot be stopped.
const mostPerCommit = 20_000

// trianglesOf lists those of some faces.
func (j *Job) trianglesOf(m *mesh.Mesh, faces []mesh.Face) []winding.Triangle {
	return gather(j, len(faces), func(lo, hi int) []winding.Triangle { return winding.TrianglesOf(m, faces[lo:hi]) })
}

// fieldOf gives the winding numbers of some faces.
func (j *Job) fieldOf(m *mesh.Mesh, faces []mesh.Face) *winding.Field {
	return winding.New(j.trianglesOf(m, faces), j.stopped)
}

// gather runs a search over ranges of handles on all cores, and keeps what it finds in order.
func gather[T any](j *Job, limit int, search func(lo, hi int) []T) []T {
	const grain = 4096
	if limit <= grain {
		return search(0, limit)
	}
	parts := make([][]T, limit/grain+1)
	parallel.Ranges(limit, grain, func(lo, hi int) {
		if j.Err() == nil {
			parts[lo/grain] = search(lo, hi)
		}
	})
	if found := slices.Concat(parts...); len(found) > 0 {
		return found
	}
	return nil
}

// rounding is how far apart a file in single precision may have put points that were meant to be one.
func rounding(e *edit.Editor) float64 {
	box := e.Old.Box().Transformed(e.Linear())
	return 0x1p-22 * (box.Centre().Len() + box.Size().Len()/2)
}
