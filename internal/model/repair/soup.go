package repair

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/winding"
	"github.com/scorp/scorp/mesh"
)

// soup is faces that need not be joined at all, and the solid that they suggest.
type soup struct {
	*winding.Field
	measures
}

// soupOf turns each patch to look toward the side from which more rays escape. Where that is not clear, as in a
// cavity, the patch stays as it is.
func (j *Job) soupOf(m *mesh.Mesh) soup {
	faces := slices.Collect(m.Faces())
	whole := j.measure(m, faces)
	rays := rayCaster{
		triangles: j.trianglesOf(m, faces), length: whole.diagonal(), random: rand.New(rand.NewPCG(1, 1)),
	}
	rays.index()
	var oriented []winding.Triangle
	for _, p := range j.patchesOf(m) {
		if j.stopped() {
			break
		}
		triangles := j.trianglesOf(m, p.faces)
		if rays.looksInward(triangles) {
			for i := range triangles {
				slices.Reverse(triangles[i][:])
			}
		}
		oriented = append(oriented, triangles...)
	}
	return soup{Field: winding.New(oriented, j.stopped), measures: whole}
}

// isKeptBy reports whether a closed mesh holds most of what the soup clearly wraps.
func (s soup) isKeptBy(j *Job, m *mesh.Mesh) bool {
	const (
		samples      = 4000
		clearly      = 0.7
		fewestInside = 10
	)
	solid := j.fieldOf(m, slices.Collect(m.Faces()))
	random := rand.New(rand.NewPCG(1, 1))
	inside, lost := 0, 0
	for range samples {
		if j.stopped() {
			break
		}
		p := s.box.Min
		for axis, size := range s.box.Size() {
			p[axis] += size * random.Float64()
		}
		if s.At(p) > clearly {
			inside++
			if solid.At(p) < 0.5 {
				lost++
			}
		}
	}
	return inside < fewestInside || lost < inside/4
}

// remesh is the last resort. It makes a new surface, with about the same number of faces whatever the size.
func (j *Job) remesh(s soup) (*mesh.Mesh, error) {
	const cellsOnSurface = 10_000
	if s.area == 0 {
		return nil, ErrNoVolume
	}
	spacing := math.Sqrt(s.area / cellsOnSurface)
	data, err := s.Contour(spacing, func(float64) error { return j.Err() })
	if err != nil {
		return nil, err
	}
	m, err := mesh.Build(data)
	if err != nil {
		return nil, err
	}

	// Where faces overlap or leave gaps, they make bubbles of a few cells.
	e := edit.Begin(m, mgl64.Ident4())
	j.removeSpecks(e, speckLimits{share: debrisOfOpenMesh, skin: spacing / 2})
	return e.Commit(), nil
}

type rayCaster struct {
	triangles []winding.Triangle
	tree      *boxtree.Tree
	length    float64 // enough to leave them all behind
	random    *rand.Rand
}

func (r *rayCaster) index() {
	boxes := make([]mesh.Box, len(r.triangles))
	for i := range r.triangles {
		boxes[i] = r.triangles[i].Box()
	}
	r.tree = boxtree.New(boxes)
}

func (r *rayCaster) looksInward(patch []winding.Triangle) bool {
	const rays = 12
	votes := 0
	for _, t := range spreadOver(patch, rays) {
		scatter := geom.Unit(vec{r.random.NormFloat64(), r.random.NormFloat64(), r.random.NormFloat64()})
		forward := geom.Unit(geom.Unit(t.VectorArea()).Add(scatter.Mul(0.9)))
		if r.escapes(t.Centre(), forward) {
			votes--
		}
		if r.escapes(t.Centre(), forward.Mul(-1)) {
			votes++
		}
	}
	return votes > rays/6
}

func (r *rayCaster) escapes(from, direction vec) bool {
	start := from.Add(direction.Mul(1e-6 * r.length))
	escapes := true
	r.tree.Along(start, from.Add(direction.Mul(r.length)), 0, func(i int32) {
		escapes = escapes && !isHit(&r.triangles[i], start, direction)
	})
	return escapes
}

// isHit reports whether a ray passes through a triangle: it does if it is on the same side of the three planes through
// its origin and the edges.
func isHit(t *winding.Triangle, origin, direction vec) bool {
	a := t[0].Sub(origin)
	b := t[1].Sub(origin)
	c := t[2].Sub(origin)
	side := a.Dot(b.Cross(c))
	isInner := func(from, to vec) bool { return side*direction.Dot(from.Cross(to)) > 0 }
	return isInner(a, b) && isInner(b, c) && isInner(c, a)
}
