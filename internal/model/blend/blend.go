// Package blend fillets and chamfers the chains of edges between the surfaces of a solid, whatever their facets.
//
// It sweeps the blend's section along each chain into a thin tool, which it cuts from a convex edge and adds to a
// concave one. The phases are in these files:
//
//   - runs.go joins the edges into smooth runs.
//   - section.go rolls a ball to each vertex of a run, on the surfaces that support.go measures from.
//   - sweep.go joins the sections into rails, and lift.go raises those that the facets bury.
//   - ends.go trims the rails where a run ends, and corners.go where several meet.
//   - room.go refuses a size that does not fit, unless overflow.go lets it end on the next face.
//   - spill.go cuts a blend short where it runs off a face.
//   - tool.go makes the faces, result.go tidies what the booleans give, and known.go says what shapes those are on.
package blend

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/dome"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
)

type (
	vec     = mgl64.Vec3
	surface = surfaces.Surface
)

const degree = math.Pi / 180

// Profile is the shape of a blend's section.
type Profile struct {
	rolls    bool // its size is the radius of a ball, and not how far it reaches along the faces
	segments int  // or zero for as many as the tolerance asks
}

// The profiles.
var (
	Fillet  = Profile{rolls: true}
	Chamfer = Profile{segments: 1}
)

// Part is a closed mesh.
type Part struct{ surfaces.Part }

// Result is a blended mesh.
type Result struct {
	Mesh  *mesh.Mesh
	Faces []mesh.Face // of the blends
}

// ErrNothingSharp says that none of the edges is on a sharp border.
var ErrNothingSharp = errors.New("no sharp edge between two surfaces is selected")

// NoRoom is the failure of a size that is too large.
type NoRoom struct {
	Edges   []mesh.Edge // that have no room
	At      vec         // on one of them
	Largest float64     // the largest size that fits, or zero if none was found
}

func (n *NoRoom) Error() string { return fmt.Sprintf("there is room for only %g", n.Largest) }

// Edges blends the whole of each sharp chain that has one of some edges.
func (p *Part) Edges(edges []mesh.Edge, profile Profile, size float64) (Result, error) {
	s := newSupports(p)
	runs := p.runsOf(p.linksThrough(edges))
	if len(runs) == 0 {
		return Result{}, ErrNothingSharp
	}
	j, blocked, err := s.plan(runs, profile, size)
	if err != nil {
		return Result{}, err
	}
	if blocked != nil {
		blocked.Largest, err = s.largest(runs, profile, size)
		if err != nil {
			return Result{}, err
		}
		return Result{}, blocked
	}
	return j.apply()
}

// Bevel blends just some edges, a width along their faces. It leaves out those between the facets of a shape, and
// returns ErrNothingSharp if any is within a free surface. Its NoRoom gives no largest size.
func (p *Part) Bevel(edges []mesh.Edge, width float64, segments int) (Result, error) {
	links, areOnShapes := p.linksAlong(edges)
	if len(links) == 0 || !areOnShapes {
		return Result{}, ErrNothingSharp
	}
	j, blocked, err := newSupports(p).plan(p.runsOf(links), Profile{segments: segments}, width)
	if err != nil {
		return Result{}, err
	}
	if blocked != nil {
		return Result{}, blocked
	}
	return j.apply()
}

// job is the blends of one size.
type job struct {
	*supports
	profile Profile
	size    float64
	step    float64 // the angle of a fillet's facets
	sweeps  []*sweep
	bends   []*sweep // that carry runs round the blend of an edge of the other kind
	domes   []ballCorner
}

// plan finds the shape of every blend, and says where there is no room.
func (s *supports) plan(runs []*run, profile Profile, size float64) (*job, *NoRoom, error) {
	j := &job{supports: s, profile: profile, size: size, step: dome.Step(size, s.Tolerance)}
	if profile.segments > 0 {
		j.step = math.Pi / 2 / float64(profile.segments)
	}
	for _, r := range runs {
		if err := s.Progress(0); err != nil {
			return nil, nil, err
		}
		j.sweeps = append(j.sweeps, j.roll(r))
	}
	meetings := j.meetings()
	j.chooseRings(meetings)
	for _, w := range j.sweeps {
		if err := s.Progress(0.1); err != nil {
			return nil, nil, err
		}
		j.layRails(w)
		j.lift(w)
	}
	for _, ends := range meetings {
		j.resolve(ends)
	}
	blocked, err := j.findObstacle()
	return j, blocked, err
}

// largest finds, to three digits, the largest size that fits below one that does not.
func (s *supports) largest(runs []*run, profile Profile, tooLarge float64) (float64, error) {
	const leastShare = 1e-4
	low, high := 0.0, tooLarge
	for high > leastShare*tooLarge {
		perUnit := math.Pow(10, 2-math.Floor(math.Log10((low+high)/2)))
		size := math.Round((low+high)/2*perUnit) / perUnit
		if size <= low || size >= high {
			break
		}
		_, blocked, err := s.plan(runs, profile, size)
		if err != nil {
			return 0, err
		}
		if blocked == nil {
			low = size
		} else {
			high = size
		}
	}
	return low, nil
}

// apply adds first, so that a convex blend can run over a concave one. What runs over a convex one comes last.
func (j *job) apply() (Result, error) {
	adds, cuts, lateAdds := j.newTool(), j.newTool(), j.newTool()
	choose := func(sign float64, ifConcave *tool) *tool {
		if sign > 0 {
			return cuts
		}
		return ifConcave
	}
	for _, w := range j.sweeps {
		choose(w.sign, adds).addSweep(w)
	}
	for _, corner := range j.domes {
		choose(corner.ends[0].sign, adds).addBallCorner(corner)
	}
	for _, w := range j.bends {
		choose(w.sign, lateAdds).addSweep(w)
	}

	m := j.Mesh
	ops := []boolean.Op{boolean.Union, boolean.Difference, boolean.Union}
	for i, t := range []*tool{adds, cuts, lateAdds} {
		solid, err := t.solid()
		if err != nil {
			return Result{}, err
		}
		if solid == nil {
			continue
		}
		m, err = boolean.LocallyWithin(ops[i], m, solid, j.LocalLength(j.flush), j.Progress)
		if err != nil {
			return Result{}, err
		}
	}
	m = j.Knowing(j.withoutCrumbs(m), j.shapes()...)
	return Result{Mesh: m, Faces: j.newFaces(m)}, nil
}

func distance(a, b vec) float64 { return a.Sub(b).Len() }
