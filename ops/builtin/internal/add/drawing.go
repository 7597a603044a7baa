package add

import (
	"cmp"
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
			if c.Visible(h) && !o.Locked && !box.Empty() && box.Distance(near.Centre()) <= near.Size().Len()+1e-5*box.Size().Len() &&
				!yield(h, edit.Begin(o.Mesh, c.World(h))) {
				return
			}
		}
	}
}

// inPlane reports whether f lies in a plane of its editor's space, within a file's rounding.
func inPlane(e *edit.Editor, f mesh.Face, point, normal mgl64.Vec3) bool {
	return e.Facing(f).Dot(normal) > 1-1e-6 && math.Abs(e.Plane(f).Origin.Sub(point).Dot(e.Facing(f))) <= 1000*e.Margin()
}

// planeAt is the plane to draw in at a point. On a face, its first axis runs along the longest edge that has a square
// corner, so that a rectangle lines up with a part that has been turned.
func planeAt(c *ops.Context, at mgl64.Vec3, normal *mgl64.Vec3) planar.Frame {
	plane := planar.FrameOf(at, geom.Unit(*cmp.Or(normal, &mgl64.Vec3{0, 1, 0})))
	for _, e := range drawable(c, mesh.Box{Min: at, Max: at}) {
		p := e.FromWorld(at)
		found := mesh.NoFace
		e.Old.Search(func(box mesh.Box) float64 { return box.Distance(e.Local(p)) }, func(f mesh.Face) float64 {
			face := e.Plane(f)
			if inPlane(e, f, p, face.Normal) && (normal == nil || inPlane(e, f, p, e.Direction(plane.Normal))) && (found == mesh.NoFace || f < found) &&
				planar.Depth(face.Flatten(p), face.FlattenAll(e.Points(e.Old.AppendVerts(nil, f)))) >= -e.Margin() {
				found = f
			}
			return 1e-5 * e.Old.Box().Size().Len()
		})
		if found == mesh.NoFace {
			continue
		}
		plane = planar.FrameOf(at, e.Direction(e.Facing(found)))
		points := e.Points(e.Old.AppendVerts(nil, found))
		longest := 0.0
		for i, corner := range points {
			side, before := points[(i+1)%len(points)].Sub(corner), corner.Sub(points[(i+len(points)-1)%len(points)])
			if math.Abs(geom.Unit(side).Dot(geom.Unit(before))) < 1e-6 && side.Len() > longest*(1+1e-6) {
				plane.U = geom.Unit(side)
				plane.V = plane.Normal.Cross(geom.Unit(side))
				longest = side.Len()
			}
		}
		break
	}
	return plane
}

// draw splits the faces that an outline lies on and selects what it encloses. On none, it makes a sheet.
func draw(c *ops.Context, outline []mgl64.Vec3, normal mgl64.Vec3) error {
	plane := planar.FrameOf(outline[0], normal)
	box := mesh.EmptyBox()
	for _, p := range outline {
		box.Add(p)
	}
	flat := slices.Compact(plane.FlattenAll(outline))
	area := planar.Area(flat)
	if !(math.Abs(area) > 1e-12*box.Size().LenSqr()) {
		return errors.New("the shape encloses no area")
	} else if last := len(flat) - 1; flat[0] == flat[last] && planar.Tangled(flat[:last], true, 0) || flat[0] != flat[last] && planar.Tangled(flat, true, 0) {
		return errors.New("the outline crosses itself")
	}
	var parts []scene.Part
	for h, e := range drawable(c, box) {
		stencil, err := cut.NewStencil(e, kit.InSpace(e, outline), e.Direction(normal), true)
		if err != nil {
			return err
		}
		_, enclosed := stencil.Imprint(e, sorted.Where(stencil.Under(e), func(f mesh.Face) bool { return inPlane(e, f, e.FromWorld(outline[0]), e.Direction(normal)) }))
		if enclosed != nil {
			if err := kit.SetChecked(c, h, e.Commit()); err != nil {
				return err
			}
			parts = append(parts, scene.Part{Object: h, Faces: enclosed})
		}
	}
	if parts == nil {
		points := make([]mgl64.Vec3, len(outline))
		for i, p := range outline {
			points[i] = p.Sub(box.Centre())
		}
		if area < 0 {
			slices.Reverse(points)
		}
		if err := addPolygon(c, addPolygonParams{Points: points, At: box.Centre()}); err != nil {
			return err
		}
		parts = []scene.Part{{Object: c.Selection().Parts()[0].Object, Faces: []mesh.Face{0}}}
	}
	c.Select(scene.Select(scene.FaceMode, parts...))
	return nil
}
