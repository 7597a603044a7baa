// Package untangle makes the surface of a solid whose points are floats, and that neither crosses nor touches itself.
//
// Rounding the points of an exact arrangement can make its triangles cross again. So it goes round a loop, as Lazard
// and Valque do: snap the offending triangles to a grid, drop those that collapse, arrange again, and repeat. What then
// only touches is parted by moving a few points as little as will do.
package untangle

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/arrange"
	"github.com/scorp/scorp/internal/model/trimesh"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

// ErrUnsettled says that rounding went on making new faults.
var ErrUnsettled = errors.New("its finest details cannot be held at this precision")

// Precision is what the points must be rounded to.
type Precision int

const (
	Double Precision = iota
	Single
)

func (p Precision) round(v vec) vec {
	if p == Single {
		return vec{float64(float32(v[0])), float64(float32(v[1])), float64(float32(v[2]))}
	}
	return v
}

// unit is the least distance that a point in a box is moved by: a power of two.
func (p Precision) unit(box mesh.Box) float64 {
	var reach float64
	for k := range 3 {
		reach = max(reach, math.Abs(box.Min[k]), math.Abs(box.Max[k]))
	}
	least := reach * 0x1p-24
	if p == Double { // a triangle that is any thinner counts as having no area
		least = max(reach*0x1p-48, box.Size().Len()*0x1p-34)
	}
	_, exponent := math.Frexp(least)
	return math.Ldexp(1, exponent)
}

// settler holds a closed mesh on its way to having no fault.
type settler struct {
	*trimesh.Mesh
	precision Precision
	unit      float64
	taken     map[vec]bool // places that no point may have
	progress  func() error
}

func newSettler(t *trimesh.Mesh, precision Precision, progress func(float64) error) *settler {
	return &settler{
		Mesh:      t,
		precision: precision,
		unit:      precision.unit(t.Box()),
		progress:  func() error { return progress(0.5) },
	}
}

func (s *settler) roundPoints() {
	for v, p := range s.Points {
		s.Points[v] = s.precision.round(p)
	}
}

const (
	// mostRounds is of arranging.
	mostRounds = 30
	// mostNudged is how many faults are worth trying one by one, where snapping would serve too.
	mostNudged = 300
)

// cell is the size of the grid in a round. It is far coarser than the precision, so that the points where snapped
// triangles meet can be held. It grows, to swallow whatever keeps coming back, up to a thousandth of the mesh.
func (s *settler) cell(round int) float64 {
	const first, widest = 32, 2048 // in units
	_, exponent := math.Frexp(s.Box().Size().Len() / 2000)
	units := min(widest, first*math.Exp2(float64(round/2)))
	return max(s.unit, min(s.unit*units, math.Ldexp(1, exponent)))
}

// resolve leaves the surface of what the triangles wrap by a rule, manifold and with no fault.
func (s *settler) resolve(rule arrange.Rule) error {
	const mostGrowth = 4
	var start *trimesh.Mesh // after the first round, for as long as it is worth going back to
	allowed := 0
	for round := range mostRounds {
		s.Weld()
		solid, err := arrange.Solid(s.Mesh, rule, s.progress)
		if err != nil {
			return err
		}
		rule = arrange.Positive
		*s.Mesh = *solid.Mesh
		s.roundPoints()
		s.Weld()

		faults, err := s.findFaults()
		if err != nil {
			return err
		}
		if round == 0 && len(faults) > 0 {
			start = s.Clone()
			allowed = mostNudged + mostGrowth*len(faults)
		}
		if start != nil && len(faults) > allowed {
			// Snapping a part of a paper-thin sheet tilts it through the rest. Snapped whole, it goes flat.
			*s.Mesh = *start
			start = nil
			s.snapAll(s.cell(round))
			continue
		}
		if len(faults) <= mostNudged {
			if faults, err = s.nudge(faults); err != nil {
				return err
			}
		}
		if len(faults) == 0 && solid.Changed {
			continue // rounding can turn a small shell inside out, which only its winding number shows
		}
		if len(faults) == 0 {
			if faults, err = s.part(); err != nil || len(faults) == 0 {
				return err
			}
		}
		s.snap(faults, s.cell(round))
	}
	return ErrUnsettled
}

// part makes a welded surface with no fault manifold, and moves apart what then touches. It returns the triangles that
// still do.
func (s *settler) part() ([]int32, error) {
	points := len(s.Points)
	if !s.SplitNonManifold() {
		return nil, ErrUnsettled
	}
	if len(s.Points) == points && len(s.taken) == 0 {
		return nil, nil
	}
	s.dropFlakes()
	s.roundPoints()
	faults, err := s.findFaults()
	if err != nil {
		return nil, err
	}
	return s.nudge(faults)
}

// findFaults lists the triangles that meet another, have no area, or have a point in a place that is taken.
func (s *settler) findFaults() ([]int32, error) {
	contacts, err := s.Contacts(s.Tree(0), nil, s.progress)
	var faults []int32
	for _, c := range contacts {
		faults = append(faults, c.A, c.B)
	}
	for i := range int32(len(s.Triangles)) {
		corners := s.Corners(i)
		isTaken := len(s.taken) > 0 && (s.taken[*corners[0]] || s.taken[*corners[1]] || s.taken[*corners[2]])
		if isTaken || isSliver(corners) {
			faults = append(faults, i)
		}
	}
	return sorted.Set(faults), err
}

// isSliver is a little stricter than edit.IsSliver, whose answer depends on which corner comes first.
func isSliver(corners [3]*vec) bool {
	a, b, c := geom.Of(corners[0]), geom.Of(corners[1]), geom.Of(corners[2])
	ab, ac, bc := b.Sub(a), c.Sub(a), c.Sub(b)
	length := math.Sqrt(max(ab.Dot(ab), ac.Dot(ac), bc.Dot(bc)))
	normal := ab.Cross(ac)
	leastWidth := 1e-11*length + 2e-16*(math.Sqrt(a.Dot(a))+length)
	least := 2.5 * length * leastWidth
	return normal.Dot(normal) <= least*least
}

func (s *settler) snapAll(cell float64) {
	for v, p := range s.Points {
		s.Points[v] = onGrid(p, cell)
	}
}

func onGrid(p vec, cell float64) vec {
	for k, x := range p {
		p[k] = math.Round(x/cell) * cell
	}
	return p
}

// snap moves the points of some triangles to a grid. Any other point in one of their cells goes with them.
func (s *settler) snap(triangles []int32, cell float64) {
	cells := map[vec]bool{}
	for _, i := range triangles {
		for _, p := range s.Corners(i) {
			cells[onGrid(*p, cell)] = true
		}
	}
	for v, p := range s.Points {
		if snapped := onGrid(p, cell); cells[snapped] {
			s.Points[v] = snapped
		}
	}
}
