package boolean

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
)

// Remember notes that a mesh does not overlap itself, which spares Merged the search.
func Remember(m *mesh.Mesh) { m.Inside(inside.Key{}).MarkOverlapFree() }

func whole(m *mesh.Mesh, scale float64) *Surface {
	return SurfaceOf(m, slices.Collect(m.Faces()), scale*Margin(m.Box(), m.Box()))
}

// Merged returns the solid that a closed mesh wraps, however often and whichever way round: usually the mesh itself.
func Merged(m *mesh.Mesh, progress func(float64) error) (*mesh.Mesh, error) {
	if m.Inside(inside.Key{}).OverlapFree() || m.Counts().Faces == 0 {
		return m, nil
	}
	if s := whole(m, 1); len(contacts(s, s, true)) == 0 && !slices.ContainsFunc(shellsIfAny(m), s.buried) {
		Remember(m)
		return m, nil
	}
	return Untangled(m, progress)
}

// shellsIfAny spares the search for shells in the usual mesh, which is one piece and the right way out.
func shellsIfAny(m *mesh.Mesh) [][]mesh.Face {
	sets := geom.NewSets(m.VertLimit())
	pieces := m.Counts().Verts
	var verts []mesh.Vert
	for f := range m.Faces() {
		verts = m.AppendVerts(verts[:0], f)
		for _, v := range verts[1:] {
			pieces -= sets.Join(int32(verts[0]), int32(v))
		}
	}
	if pieces == 1 && m.Volume(mgl64.Ident4()) > 0 {
		return nil
	}
	return region.Shells(m)
}

// buried reports a shell that does not have the solid behind it and nothing in front.
func (s *Surface) buried(shell []mesh.Face) bool {
	front, back := s.Sides(shell)
	return front != 0 || back != 1
}

// Untangled is Merged with no short cuts.
func Untangled(m *mesh.Mesh, progress func(float64) error) (*mesh.Mesh, error) {
	// A face is never tried against itself, so one that crosses itself must be several.
	e := edit.Begin(m, mgl64.Ident4())
	rewire.Triangulate(e, slices.DeleteFunc(slices.Collect(m.Faces()), func(f mesh.Face) bool {
		return m.FaceSize(f) == 3 || edit.Sound(m.AppendPoints(nil, f), m.Normal(f))
	}))
	m = e.Commit()
	for _, shake := range []float64{0, 20, 300} {
		from := shaken(m, shake*Margin(m.Box(), m.Box()))
		for _, scale := range scales {
			if err := progress(0.25); err != nil {
				return nil, err
			} else if shake > 0 && scale > 1 {
				continue
			}
			s := whole(from, scale)
			c := carve(edit.Begin(from, mgl64.Ident4()), []*Surface{s}, func(f mesh.Face, p probe) fate {
				front, back := s.sides(p)
				if to := fateOf(front != 0, back != 0); to != dropped && s.speaksFor(f, p, to) {
					return to
				}
				return dropped
			})
			if result := finish(c, s.margin); result != nil {
				return result, nil
			}
		}
	}
	return nil, ErrTangled
}

// shaken moves every vertex a little, by an amount that its handle decides.
func shaken(m *mesh.Mesh, by float64) *mesh.Mesh {
	if by == 0 {
		return m
	}
	d := m.Edit()
	random := rand.New(rand.NewPCG(1, 1))
	for v := range m.Verts() {
		d.SetPosition(v, m.Position(v).Add(vec{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}.Mul(by)))
	}
	return d.Commit()
}

// speaksFor picks one of the faces that lie on each other at a probe: the first that looks the right way, if any does.
func (s *Surface) speaksFor(f mesh.Face, p probe, to fate) bool {
	speaks := true
	s.tree.Near(mesh.Box{Min: p.at, Max: p.at}, func(i int32) {
		for _, g := range s.facetsOf(i) {
			if g.face == f || g.thin() || math.Abs(g.height(p.at)) > 2*s.margin || !g.holds(p.at, 0) {
				continue
			}
			opposite := g.plane.Normal.Dot(p.normal) < 0
			speaks = speaks && (opposite && to == kept || !opposite && f < g.face)
		}
	})
	return speaks
}

// Crossings lists the faces that pass through others, or that lie on others where shells overlap.
func Crossings(m *mesh.Mesh, progress func(float64) error) []mesh.Face {
	s := whole(m, 1)
	var crossing, touching []mesh.Face
	for _, c := range contacts(s, s, true) {
		touching = append(touching, c.facets[0].face, c.facets[1].face)
		if c.crossing {
			crossing = append(crossing, c.facets[0].face, c.facets[1].face)
		}
	}
	if crossing == nil && touching != nil && m.Counts().Closed() {
		same := mgl64.Ident4()
		if solid, err := Untangled(m, progress); err == nil && solid.Area(same) < m.Area(same)*(1-1e-6) {
			crossing = touching
		}
	}
	return sorted.Set(crossing)
}

// Touches reports whether some faces, which are sorted, meet any face of their mesh other than along shared edges.
func Touches(m *mesh.Mesh, faces []mesh.Face) bool {
	box := mesh.EmptyBox()
	for _, f := range faces {
		box = box.Join(boxtree.BoxOf(m, f))
	}
	margin := Margin(box, m.Box())
	near := SurfaceOf(m, boxtree.FacesIn(m, boxtree.Grown(box, 4*margin)), margin)
	return len(contacts(SurfaceOf(m, faces, margin), near, false)) > 0
}
