package live

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/cut"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

type vec = mgl64.Vec3

// Mirror makes the edits of a step appear on both sides of each symmetric object.
func Mirror(before, after *scene.Scene) (*scene.Scene, error) {
	var d *scene.Draft
	for _, h := range after.Changed(before) {
		if !before.Has(h) || !after.Has(h) {
			continue
		}
		was, is := before.Object(h), after.Object(h)
		settings := Of(is)
		axis, isSymmetric := settings.Axis()
		if !isSymmetric || was.Mesh == is.Mesh || Of(was).Symmetry != settings.Symmetry {
			continue
		}
		if d == nil {
			d = after.Edit(after.Step())
		}
		if was.Transform != is.Transform { // its own space has moved under it, and the plane with that
			settings.Symmetry = ""
			d.Set(h, With(is, settings))
			continue
		}
		mirrored, err := Mirrored(was.Mesh, is.Mesh, axis)
		if err != nil {
			return nil, err
		}
		Replace(d, h, mirrored)
	}
	if d == nil {
		return after, nil
	}
	return d.Commit()
}

// Mirrored is an edit of a symmetric mesh, on both of its sides.
func Mirrored(was, is *mesh.Mesh, axis int) (*mesh.Mesh, error) {
	return mirrorEdit(changeOf(was, is), axis)
}

// Reflection is that of a symmetric object, in the world.
func Reflection(world *mgl64.Mat4, axis int) mgl64.Mat4 {
	return world.Mul4(mgl64.Diag4(reflected(vec{1, 1, 1}, axis).Vec4(1))).Mul4(geom.Inverse(world))
}

// mirrorEdit lets the side that was edited rule, and the positive one if both were.
func mirrorEdit(c change, axis int) (*mesh.Mesh, error) {
	if c.is.Counts().Faces == 0 {
		return c.is, nil
	}
	if c.onlyMoves() { // each half may have its own UVs
		if m, ok := mirrorMoves(c, axis); ok {
			return m, nil
		}
	}
	negative, positive := c.sides(axis)
	if negative && positive && !c.rewired && c.moved == nil {
		return c.is, nil
	}
	held := holdCentre(c, axis)
	if negative && !positive {
		return symmetric(held, axis, -1)
	}
	m, err := symmetric(held, axis, 1)
	if err != nil || isAsLarge(m, c.was) && !isAsLarge(held, c.was) { // only the other half has changed in shape
		return symmetric(held, axis, -1)
	}
	return m, nil
}

func isAsLarge(a, b *mesh.Mesh) bool {
	const tolerance = 1e-9
	area := b.Area(mgl64.Ident4())
	return math.Abs(a.Area(mgl64.Ident4())-area) <= tolerance*area &&
		math.Abs(a.Volume(mgl64.Ident4())-b.Volume(mgl64.Ident4())) <= tolerance*math.Pow(area, 1.5)
}

// sides reports on which there were faces that have changed.
func (c *change) sides(axis int) (negative, positive bool) {
	for _, f := range sorted.Where(c.faces, c.was.HasFace) {
		for corner := range c.was.Corners(f) {
			height := c.was.Position(c.was.VertOf(corner))[axis]
			negative = negative || height < 0
			positive = positive || height > 0
		}
	}
	return negative, positive
}

// holdCentre puts back in the plane the vertices that were in it.
func holdCentre(c change, axis int) *mesh.Mesh {
	d := c.is.Edit()
	for _, v := range c.moved {
		if c.was.Position(v)[axis] == 0 {
			p := c.is.Position(v)
			p[axis] = 0
			d.SetPosition(v, p)
		}
	}
	return d.Commit()
}

func reflected(p vec, axis int) vec {
	p[axis] = -p[axis]
	return p
}

// mirrorMoves costs what was moved. It reports false if a vertex has reached the plane, or has no one twin.
func mirrorMoves(c change, axis int) (m *mesh.Mesh, ok bool) {
	twins := mesh.EmptyBox()
	for _, v := range c.moved {
		twins.Add(reflected(c.was.Position(v), axis))
	}
	vertsAt := vertsIn(c.was, twins)
	d := c.is.Edit()
	for _, v := range c.moved {
		from := c.was.Position(v)
		to := c.is.Position(v)
		found := vertsAt[reflected(from, axis)]
		switch {
		case from[axis] == 0:
			to[axis] = 0
			d.SetPosition(v, to)
		case len(found) != 1:
			return nil, false
		case from[axis] < 0 && sorted.Has(c.moved, found[0]): // its twin rules
		case from[axis]*to[axis] <= 0:
			return nil, false
		default:
			d.SetPosition(found[0], reflected(to, axis))
		}
	}
	return d.Commit(), true
}

// vertsIn finds by their places at least those that are in a box.
func vertsIn(m *mesh.Mesh, box mesh.Box) map[vec][]mesh.Vert {
	found := map[vec][]mesh.Vert{}
	gap := func(other mesh.Box) (gap float64) {
		for k := range 3 {
			gap = max(gap, other.Min[k]-box.Max[k], box.Min[k]-other.Max[k])
		}
		if gap > 0 {
			return math.Inf(1)
		}
		return 0
	}
	m.Search(gap, func(f mesh.Face) float64 {
		for corner := range m.Corners(f) {
			v := m.VertOf(corner)
			if p := m.Position(v); gap(mesh.Box{Min: p, Max: p}) == 0 && !slices.Contains(found[p], v) {
				found[p] = append(found[p], v)
			}
		}
		return 1
	})
	return found
}

// Symmetric is the positive half of a mesh, which keeps its handles, welded to its reflection.
func Symmetric(m *mesh.Mesh, axis int) (*mesh.Mesh, error) { return symmetric(m, axis, 1) }

func symmetric(m *mesh.Mesh, axis int, side float64) (*mesh.Mesh, error) {
	var normal vec
	normal[axis] = side
	e := edit.Begin(m, mgl64.Ident4())
	margin := e.Tolerance()
	above := cut.Bisect(e, vec{}, normal)
	whole := e.Commit()

	isOff := func(v mesh.Vert) bool { return math.Abs(whole.Position(v)[axis]) > margin }
	var kept []mesh.Face
	for f := range whole.Faces() {
		if sorted.Has(above, f) && slices.ContainsFunc(whole.AppendVerts(nil, f), isOff) {
			kept = append(kept, f)
		} else {
			e.DeleteFace(f)
		}
	}
	if kept == nil {
		return nil, errors.New("nothing is on the positive side of its origin, which is the side that rules")
	}
	for v := range whole.Verts() {
		if p := whole.Position(v); !isOff(v) && p[axis] != 0 && e.HasVert(v) {
			p[axis] = 0
			e.SetPosition(v, p)
		}
	}
	half := e.Commit()

	// Only the rim is welded. What merely touches the plane would be pinched.
	shared := map[mesh.Vert]mesh.Vert{}
	for _, f := range kept {
		for corner := range half.Corners(f) {
			if edge := half.EdgeAt(corner); !isOff(edge.A) && !isOff(edge.B) && e.IsBoundary(edge) {
				shared[edge.A] = edge.A
				shared[edge.B] = edge.B
			}
		}
	}
	e.SetRole("twin")
	e.Copy(half, kept, mgl64.Diag4(reflected(vec{1, 1, 1}, axis).Vec4(1)), shared)
	return e.Commit(), nil
}
