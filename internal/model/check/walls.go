package check

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
)

func init() {
	register(9, Check{
		Name:   "thin_walls",
		Doc:    "Faces with too little solid behind them to print.",
		Paint:  color.NRGBA{225, 70, 235, 170},
		Caveat: "Thin places may not print",
		search: thinWalls,
		Lacks: func(l Limits) string {
			if l.Wall == 0 {
				return "needs a unit or a limit"
			}
			return ""
		},
	})
}

// opposedCosine bounds that between the normals of the two sides of a wall, so that a blunt corner is not one.
const opposedCosine = -0.7

// thinWalls looks inward from the middle of each triangle, for a face that looks back.
func thinWalls(s Subject, r *revision) outcome {
	toLocal := geom.Inverse(&s.World)
	reach := s.Wall * geom.LongestStretch(&toLocal)
	within := func(zone mesh.Box) []mesh.Face { return boxtree.FacesIn(s.Mesh, boxtree.Grown(zone, reach)) }
	suspects := r.suspects(s.Mesh, func() []mesh.Face { return within(r.zone(s.Mesh)) })
	faces := suspects // that may be the far side of one
	if r != nil {
		faces = within(boxOf(s.Mesh, suspects))
	}
	shared := wallGauge{
		m:       s.Mesh,
		faces:   faces,
		tree:    boxtree.OfFaces(s.Mesh, faces, 0),
		depth:   s.Wall * (1 - 1e-6), // a wall of just the limit passes
		areaMap: geom.AreaMap(&s.World),
		toLocal: toLocal,
	}
	mayBeThin := shared.screen(reach)
	return r.retest(s, suspects, func() func(mesh.Face) bool {
		gauge := shared // with polygons of its own
		return func(f mesh.Face) bool { return sorted.Has(mayBeThin, f) && gauge.isThin(f) }
	})
}

// wallGauge casts segments into a mesh. It works in the mesh's own space, but for depths and normals.
type wallGauge struct {
	m       *mesh.Mesh
	faces   []mesh.Face
	tree    *boxtree.Tree // its items are indices into faces
	depth   float64
	areaMap mgl64.Mat3
	toLocal mgl64.Mat4

	near, far mesh.Polygon // reused
}

type triangle [3]mgl64.Vec3

func triangleOf(p *mesh.Polygon, t geom.Triangle) triangle {
	return triangle{p.Points[t[0]], p.Points[t[1]], p.Points[t[2]]}
}

func (g *wallGauge) worldNormal(t *triangle) mgl64.Vec3 {
	return geom.Unit(g.areaMap.Mul3x1(t[1].Sub(t[0]).Cross(t[2].Sub(t[0]))))
}

func (g *wallGauge) isThin(f mesh.Face) bool {
	g.m.Triangulate(f, &g.near)
	for _, corners := range g.near.Triangles {
		t := triangleOf(&g.near, corners)
		normal := g.worldNormal(&t)
		from := geom.Mean(t[:])
		inward := geom.Direction(&g.toLocal, normal.Mul(-g.depth))
		thin := false
		g.tree.Along(from, from.Add(inward), 0, func(i int32) {
			if !thin && g.faces[i] != f {
				thin = g.isFarSide(g.faces[i], from, inward, normal)
			}
		})
		if thin {
			return true
		}
	}
	return false
}

// isFarSide reports whether a segment passes through f where that is opposed to a normal.
func (g *wallGauge) isFarSide(f mesh.Face, from, direction, normal mgl64.Vec3) bool {
	g.m.Triangulate(f, &g.far)
	for _, corners := range g.far.Triangles {
		t := triangleOf(&g.far, corners)
		if t.crossedBy(from, direction) && g.worldNormal(&t).Dot(normal) < opposedCosine {
			return true
		}
	}
	return false
}

// crossedBy reports whether the segment from a point passes through t, away from its start (Möller and Trumbore, 1997).
func (t *triangle) crossedBy(from, direction mgl64.Vec3) bool {
	const slack = 1e-9 // so that no segment slips between two triangles
	ab, ac, ap := t[1].Sub(t[0]), t[2].Sub(t[0]), from.Sub(t[0])
	h := direction.Cross(ac)
	q := ap.Cross(ab)
	determinant := ab.Dot(h)
	u := ap.Dot(h) / determinant
	v := direction.Dot(q) / determinant
	along := ac.Dot(q) / determinant
	inTriangle := u >= -slack && v >= -slack && u+v <= 1+slack
	return inTriangle && along > 1e-6 && along <= 1
}
