// Package offset grows, shrinks and hollows solids.
//
// It moves each surface along its normals, and fills the edges and corners that open (raw.go, corner.go). That mesh
// crosses itself, but stays within the distance of the solid and holds all of the true offset, so the offset is among
// the shells of what it wraps a positive number of times. prune.go drops the other shells, and measures the rest.
// Scans, and whatever fails that measure, are contoured from a distance field (field.go).
package offset

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/dome"
	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/internal/model/untangle"
	"github.com/scorp/scorp/mesh"
)

type (
	vec     = mgl64.Vec3
	surface = surfaces.Surface
)

const degree = math.Pi / 180

// Corners says what fills the edges and corners that an offset opens.
type Corners int

// The kinds of corner.
const (
	Round Corners = iota
	Sharp
)

// Part is a closed mesh that does not overlap itself.
type Part struct{ surfaces.Part }

// Result is a solid, which may have no faces.
type Result struct {
	Mesh *mesh.Mesh
	// Grid is the spacing of the distance field, if one was used. Its corners are then round.
	Grid float64
}

// ErrNoCavity says that a solid is nowhere thicker than two walls.
var ErrNoCavity = errors.New("there is no room for a cavity")

// job is one offset.
type job struct {
	*Part
	distance float64 // negative goes into the solid
	corners  Corners
	open     map[*surface]bool
	step     float64 // the angle of the facets of a round edge
	flush    float64
	walls    *nearest.Index // of the faces that are not open
	lids     *nearest.Index // of those that are, or nil
	solid    func() *boolean.Surface
}

func (p *Part) newJob(distance float64, corners Corners, open []*surface) *job {
	j := &job{Part: p, distance: distance, corners: corners, open: map[*surface]bool{}, flush: p.Flush()}
	j.step = dome.Step(math.Abs(distance), p.Tolerance)
	j.solid = sync.OnceValue(func() *boolean.Surface { return boolean.WholeSurface(p.Mesh) })
	for _, s := range open {
		j.open[s] = true
	}
	closed := slices.DeleteFunc(slices.Clone(p.Surfaces), func(s *surface) bool { return j.open[s] })
	j.walls = nearest.New(p.Mesh, &p.Space, surfaces.FacesOf(closed))
	if len(open) > 0 {
		j.lids = nearest.New(p.Mesh, &p.Space, surfaces.FacesOf(open))
	}
	return j
}

// Offset returns all that is within a distance of the solid, or for a negative one all that is that far inside it.
func (p *Part) Offset(distance float64, corners Corners) (Result, error) {
	if p.Mesh.Counts().Faces == 0 {
		return Result{Mesh: p.Mesh}, nil
	}
	return p.run(distance, corners, nil)
}

// run works in the mesh's own space, unless the object is stretched. Where many faces cross at one place rounding
// decides how they are cut, and turning the object should have no say in that.
func (p *Part) run(distance float64, corners Corners, open []*surface) (Result, error) {
	scale, isSimilar := geom.UniformScale(&p.World)
	if !isSimilar {
		return p.newJob(distance, corners, open).run()
	}
	all, err := surfaces.Find(p.Mesh, mgl64.Ident4(), p.Progress)
	if err != nil {
		return Result{}, err
	}
	unscaled := func(length float64) float64 {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(length/math.Abs(scale), 'g', 12, 64), 64)
		return rounded
	}
	own := Part{surfaces.Part{Map: all, World: mgl64.Ident4(), Tolerance: unscaled(p.Tolerance), Progress: p.Progress}}
	result, err := own.newJob(unscaled(distance), corners, all.Holding(surfaces.FacesOf(open))).run()
	result.Grid *= math.Abs(scale)
	return result, err
}

// Shell leaves walls of some thickness, and none behind the open surfaces.
func (p *Part) Shell(thickness float64, corners Corners, open []*surface) (Result, error) {
	if len(open) == len(p.Surfaces) {
		return Result{}, errors.New("every face would be open")
	}
	cavity, err := p.run(-thickness, corners, open)
	if err != nil {
		return Result{}, err
	}
	if cavity.Mesh.Counts().Faces == 0 {
		return Result{}, ErrNoCavity
	}
	boolean.MarkOverlapFree(cavity.Mesh)
	m, err := boolean.LocallyWithin(boolean.Difference, p.Mesh, cavity.Mesh, p.LocalLength(p.Flush()), p.Progress)
	return Result{Mesh: m, Grid: cavity.Grid}, err
}

// run takes the first raw offset that measures true, or else the better of them unless that is badly wrong.
func (j *job) run() (Result, error) {
	spacing, hasGrid := j.gridSpacing()
	mostPoints := math.MaxInt
	if hasGrid {
		mostPoints = 150_000 // beyond that, a field is quicker
	}
	best := trimmed{worst: math.Inf(1)}
	for _, style := range []joinery{lean, full} {
		raw := j.raw(style)
		if hasGrid && j.isTooTangled(raw) {
			break
		}
		t, err := j.trim(raw, mostPoints)
		if errors.Is(err, boolean.ErrCrowded) {
			break
		}
		if errors.Is(err, untangle.ErrUnsettled) {
			continue
		}
		if err != nil {
			return Result{}, err
		}
		if t.isTrue {
			return Result{Mesh: j.Knowing(t.mesh, j.shapes()...)}, nil
		}
		if t.worst < best.worst {
			best = t
		}
	}
	const bearable = 0.2
	switch {
	case best.worst <= bearable:
		return Result{Mesh: j.Knowing(best.mesh, j.shapes()...)}, nil
	case hasGrid:
		return j.byField(spacing)
	}
	return Result{}, errors.New("its details are too fine to offset by so little")
}

// isTooTangled reports a raw offset whose faces crowd each other so that a field is quicker than trimming them.
func (j *job) isTooTangled(raw *mesh.Mesh) bool {
	const mostTimes, leastPairs = 4, 1_500_000
	pairs := touchingBoxes(raw)
	return pairs > leastPairs && pairs > mostTimes*touchingBoxes(j.Mesh)
}

func touchingBoxes(m *mesh.Mesh) int {
	tree := boxtree.OfFaces(m, slices.Collect(m.Faces()), 0)
	return len(boxtree.Pairs(tree, tree, func(found []struct{}, _, _ int32) []struct{} {
		return append(found, struct{}{})
	}))
}
