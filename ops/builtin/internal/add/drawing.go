package add

import (
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/cut"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

// drawable yields an editor for each object that can be drawn on near a box of the world.
func drawable(c *ops.Context, near mesh.Box) iter.Seq2[scene.Handle, *edit.Editor] {
	return func(yield func(scene.Handle, *edit.Editor) bool) {
		for h, o := range c.Objects() {
			box := o.Mesh.Box().Transformed(c.World(h))
			if !c.Visible(h) || o.Locked || box.Empty() {
				continue
			}
			reach := near.Size().Len() + 1e-5*box.Size().Len()
			if box.Distance(near.Centre()) <= reach && !yield(h, kit.Edit(c, h)) {
				return
			}
		}
	}
}

// inPlane reports whether f lies in a plane of its editor's space, within a file's rounding.
func inPlane(e *edit.Editor, f mesh.Face, point, normal mgl64.Vec3) bool {
	facing := e.FaceNormal(f)
	height := e.Plane(f).Origin.Sub(point).Dot(facing)
	return facing.Dot(normal) > 1-1e-6 && math.Abs(height) <= 1000*e.Tolerance()
}

// planeAt is the plane to draw in at a point: that of the face there, or the one with a normal, or else a level one.
func planeAt(c *ops.Context, at mgl64.Vec3, normal *mgl64.Vec3) planar.Frame {
	plane := planar.FrameOf(at, mgl64.Vec3{0, 1, 0})
	if normal != nil {
		plane = planar.FrameOf(at, geom.Unit(*normal))
	}
	for _, e := range drawable(c, mesh.Box{Min: at, Max: at}) {
		point := e.FromWorld(at)
		f := faceAt(e, point, func(f mesh.Face) bool {
			return normal == nil || inPlane(e, f, point, e.Direction(plane.Normal))
		})
		if f != mesh.NoFace {
			return alignedPlane(e, f, at)
		}
	}
	return plane
}

// faceAt finds the first face that holds a point of the editor's space and passes a test.
func faceAt(e *edit.Editor, point mgl64.Vec3, passes func(mesh.Face) bool) mesh.Face {
	holds := func(f mesh.Face) bool {
		plane := e.Plane(f)
		if !inPlane(e, f, point, plane.Normal) {
			return false
		}
		outline := plane.FlattenAll(e.Points(e.Old.AppendVerts(nil, f)))
		return planar.SignedDistance(plane.Flatten(point), outline) >= -e.Tolerance()
	}
	found := mesh.NoFace
	reach := 1e-5 * e.Old.Box().Size().Len()
	e.Old.Search(func(box mesh.Box) float64 { return box.Distance(e.ToLocal(point)) }, func(f mesh.Face) float64 {
		if (found == mesh.NoFace || f < found) && holds(f) && passes(f) {
			found = f
		}
		return reach
	})
	return found
}

// alignedPlane is that of a face. Its first axis runs along the longest edge that has a square corner, so that a
// rectangle lines up with a part that has been turned.
func alignedPlane(e *edit.Editor, f mesh.Face, origin mgl64.Vec3) planar.Frame {
	plane := planar.FrameOf(origin, e.Direction(e.FaceNormal(f)))
	points := e.Points(e.Old.AppendVerts(nil, f))
	longest := 0.0
	for i, corner := range points {
		side := points[(i+1)%len(points)].Sub(corner)
		before := corner.Sub(points[(i+len(points)-1)%len(points)])
		isSquare := math.Abs(geom.Unit(side).Dot(geom.Unit(before))) < 1e-6
		if isSquare && side.Len() > longest*(1+1e-6) {
			plane.U = geom.Unit(side)
			plane.V = plane.Normal.Cross(plane.U)
			longest = side.Len()
		}
	}
	return plane
}

// draw splits the faces that an outline lies on and selects what it encloses. On none, it makes a sheet.
func draw(c *ops.Context, outline []mgl64.Vec3, normal mgl64.Vec3) error {
	box := mesh.EmptyBox()
	for _, p := range outline {
		box.Add(p)
	}
	plane := planar.FrameOf(outline[0], normal)
	flat := slices.Compact(plane.FlattenAll(outline))
	area := planar.Area(flat)
	if !(math.Abs(area) > 1e-12*box.Size().LenSqr()) { // or it is NaN
		return errors.New("the shape encloses no area")
	}
	if last := len(flat) - 1; flat[0] == flat[last] {
		flat = flat[:last]
	}
	if planar.SelfIntersects(flat, true, 0) {
		return errors.New("the outline crosses itself")
	}

	var parts []scene.Part
	for h, e := range drawable(c, box) {
		enclosed, err := imprint(e, outline, normal)
		if err != nil {
			return err
		}
		if enclosed == nil {
			continue
		}
		if err := kit.SetChecked(c, h, e.Commit()); err != nil {
			return err
		}
		parts = append(parts, scene.Part{Object: h, Faces: enclosed})
	}
	if parts == nil {
		return drawSheet(c, outline, box.Centre(), area < 0)
	}
	c.Select(scene.Select(scene.FaceMode, parts...))
	return nil
}

func imprint(e *edit.Editor, outline []mgl64.Vec3, normal mgl64.Vec3) (enclosed []mesh.Face, err error) {
	points := kit.InSpace(e, outline)
	normal = e.Direction(normal)
	stencil, err := cut.NewStencil(e, points, normal, true)
	if err != nil {
		return nil, err
	}
	faces := sorted.Where(stencil.Under(e), func(f mesh.Face) bool { return inPlane(e, f, points[0], normal) })
	_, enclosed = stencil.Imprint(e, faces)
	return enclosed, nil
}

func drawSheet(c *ops.Context, outline []mgl64.Vec3, origin mgl64.Vec3, clockwise bool) error {
	points := make([]mgl64.Vec3, len(outline))
	for i, p := range outline {
		points[i] = p.Sub(origin)
	}
	if clockwise {
		slices.Reverse(points)
	}
	if err := addPolygon(c, addPolygonParams{Points: points, At: origin}); err != nil {
		return err
	}
	c.Select(scene.Select(scene.FaceMode, scene.Part{Object: kit.SelectedObjects(c)[0], Faces: []mesh.Face{0}}))
	return nil
}
