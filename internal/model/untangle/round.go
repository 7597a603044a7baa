package untangle

import (
	"cmp"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/arrange"
	"github.com/scorp/scorp/internal/model/crossing"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/trimesh"
	"github.com/scorp/scorp/mesh"
)

// Rounder readies closed meshes for one file, which holds triangles in single precision, and whose readers join the
// points that are equal. Its zero value will do.
type Rounder struct {
	// OnlyClosed leaves alone the triangles that cross or have no area, and only keeps points apart.
	OnlyClosed bool
	Progress   func(float64) error

	taken  map[vec]bool
	asking sync.Mutex // since Progress need not be safe for several goroutines
}

// coarsest is the largest unit, as a share of a mesh's size, at which mending it is better than telling the user.
const coarsest = 1e-4

// Round returns nil if m can be written as it is under a transform: its usual triangles, once rounded and joined at
// equal points, are still a solid. Otherwise it returns the mesh to write in its place, with the transform worked in. A
// mesh that crossed itself already is only kept closed, since that is how the user made it.
func (r *Rounder) Round(m *mesh.Mesh, transform mgl64.Mat4) (*mesh.Mesh, error) {
	t, usual := trimesh.Of(m)
	for v := range t.Points {
		t.Points[v] = geom.Point(&transform, t.Points[v])
	}
	s := r.settlerOf(t)
	sound, err := r.isSound(s)
	if err != nil {
		return nil, err
	}
	if sound && usual {
		r.take(t)
		return nil, nil
	}
	if !sound && s.unit > coarsest*t.Box().Size().Len() {
		return nil, ErrUnsettled
	}

	placed := edit.Transformed(m, transform)
	before, _ := trimesh.Of(placed)
	s = r.settlerOf(before.Clone())
	// A mirror, or rounding in the transform, can change the triangles.
	if sound, err = r.isSound(s); err != nil {
		return nil, err
	}
	if !sound {
		if err := r.mend(s, m); err != nil {
			return nil, err
		}
	}
	r.take(s.Mesh)
	rounded, _ := putBack(placed, before, s.Mesh, true)
	return rounded, nil
}

func (r *Rounder) settlerOf(t *trimesh.Mesh) *settler {
	s := newSettler(t, Single, r.progress)
	s.taken = r.taken
	s.roundPoints()
	return s
}

func (r *Rounder) progress(done float64) error {
	if r.Progress == nil {
		return nil
	}
	r.asking.Lock()
	defer r.asking.Unlock()
	return r.Progress(done)
}

func (r *Rounder) isSound(s *settler) (bool, error) {
	if len(s.crowdedPoints()) > 0 {
		return false, nil
	}
	if r.OnlyClosed {
		return true, nil
	}
	faults, err := s.findFaults()
	return len(faults) == 0 && !s.hasInvertedFlake() && !s.IsPinched(), err
}

func (r *Rounder) mend(s *settler, original *mesh.Mesh) error {
	if r.OnlyClosed {
		s.separatePoints()
		return nil
	}
	crossed, err := crossing.Faces(original, r.progress)
	if err != nil {
		return err
	}
	if len(crossed) > 0 {
		s.separatePoints()
		return nil
	}
	if s.IsPinched() {
		s.SplitNonManifold()
	}
	s.dropFlakes()
	faults, err := s.findFaults()
	if err != nil {
		return err
	}
	if faults, err = s.nudge(faults); err != nil || len(faults) == 0 {
		return err
	}
	if s.Volume() < 0 { // it would vanish
		s.separatePoints()
		return nil
	}
	s.snap(faults, s.cell(0))
	return s.resolve(arrange.Positive)
}

func (r *Rounder) take(t *trimesh.Mesh) {
	if r.taken == nil {
		r.taken = map[vec]bool{}
	}
	for v, used := range t.Used() {
		if used {
			r.taken[t.Points[v]] = true
		}
	}
}

// crowdedPoints lists those whose place is taken, or is that of an earlier point.
func (s *settler) crowdedPoints() []int32 {
	var crowded []int32
	seen := make(map[vec]bool, len(s.Points))
	for v, used := range s.Used() {
		if !used {
			continue
		}
		if p := s.Points[v]; seen[p] || s.taken[p] {
			crowded = append(crowded, int32(v))
		}
		seen[s.Points[v]] = true
	}
	return crowded
}

// separatePoints moves each crowded point into the solid, as far as the first place that is free.
func (s *settler) separatePoints() {
	n := &nudger{settler: s, incidence: s.Incidence()}
	held := make(map[vec]bool, len(s.Points))
	for _, p := range s.Points {
		held[p] = true
	}
	for _, v := range s.crowdedPoints() {
		start := s.Points[v]
		step := cmp.Or(n.inwardAt(v)[0], gridDirections[0]).Mul(s.unit)
		for steps := 1.0; held[s.Points[v]] || s.taken[s.Points[v]]; steps++ {
			s.Points[v] = s.precision.round(start.Add(step.Mul(steps)))
		}
		held[s.Points[v]] = true
	}
}

// Triangulated returns m if its usual triangles share no diagonal and need no better ones, and else a mesh of those.
func Triangulated(m *mesh.Mesh) *mesh.Mesh {
	if m.Counts().Triangles == m.Counts().Faces {
		return m
	}
	t, usual := trimesh.Of(m)
	if usual {
		return m
	}
	triangulated, _ := putBack(m, t, t, true)
	return triangulated
}
