package place

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type mirrorParams struct {
	Normal mgl64.Vec3 `default:"(1,0,0)" unit:"direction" from:"face" help:"the direction that is reversed"`
	Point  mgl64.Vec3 `menu:"selection_centre()" unit:"length" from:"spot" help:"a point of the plane"`
	Copy   bool       `help:"keep the original too"`
	Weld   bool       `default:"True" help:"join a copy to an object that ends at the plane"`
}

func init() {
	ops.Register(ops.Op[mirrorParams]{
		Name:    "mirror",
		Doc:     "Reflect the selection in a plane.",
		Group:   "Place",
		Icon:    "flip-horizontal-2",
		Aliases: []string{"reflect", "symmetry", "flip"},
		Fits:    ops.Fits{Object: 4, Objects: 2},
		Pinned:  true,
		Verb:    "mirrored",
		Needs:   ops.Anything,
		Traits:  ops.Soft,
		Run:     mirror,
	})
}

func mirror(c *ops.Context, p mirrorParams) error {
	n := geom.Unit(p.Normal)
	mode := c.Selection().Mode()
	reflection := geom.About(p.Point, mgl64.Ident3().Sub(n.OuterProd3(n).Mul(2)))
	switch {
	case !p.Copy:
		c.Keep(ops.Closed)
		parts := c.Selection().Parts()
		before := make([]*mesh.Mesh, len(parts))
		for i, part := range parts {
			before[i] = c.Object(part.Object).Mesh
		}
		transform(c, reflection)
		for i, part := range parts {
			o := c.Object(part.Object)
			if err := edit.CheckOutcome(o.Name, before[i], o.Mesh); err != nil && o.Mesh != before[i] {
				return err
			}
		}
		return nil
	case mode == scene.EdgeMode || mode == scene.VertexMode:
		return errors.New("select objects or faces to copy")
	case mode == scene.FaceMode || !p.Weld:
		return kit.Multiply(c, 1, func(int) mgl64.Mat4 { return reflection })
	}
	var welded, apart []scene.Handle
	for _, h := range kit.SelectedObjects(c) {
		e := kit.Edit(c, h)
		if weldReflection(e, e.FromWorld(p.Point), n, kit.InOwnSpace(c, h, reflection)) {
			c.SetMesh(h, e.Old)
			welded = append(welded, h)
		} else {
			apart = append(apart, h)
		}
	}
	c.Select(scene.SelectObjects(apart...))
	err := kit.Multiply(c, 1, func(int) mgl64.Mat4 { return reflection })
	c.Select(scene.SelectObjects(append(welded, kit.SelectedObjects(c)...)...))
	return err
}

// weldReflection joins a mesh to its reflection along its open edges in the plane, and through its faces there. It
// reports false if there are none, if the mesh crosses the plane, or if the join would be pinched.
func weldReflection(e *edit.Editor, point, normal mgl64.Vec3, reflection mgl64.Mat4) bool {
	m := e.Old
	margin := 100 * e.Tolerance()
	height := func(v mesh.Vert) float64 { return e.At(v).Sub(point).Dot(normal) }
	off := func(v mesh.Vert) bool { return math.Abs(height(v)) > margin }
	var low, high float64
	for v := range m.Verts() {
		low, high = min(low, height(v)), max(high, height(v))
	}
	var kept []mesh.Face
	for f := range m.Faces() {
		if slices.ContainsFunc(m.AppendVerts(nil, f), off) {
			kept = append(kept, f)
		} else {
			e.DeleteFace(f)
		}
	}
	shared := map[mesh.Vert]mesh.Vert{}
	rim, _ := rewire.Outline(e, kept)
	for _, side := range rim {
		if !off(side[0]) && !off(side[1]) {
			shared[side[0]], shared[side[1]] = side[0], side[1]
		}
	}
	if len(shared) == 0 || min(-low, high) > margin {
		return false
	}
	e.SetRole("copy")
	e.Copy(m, kept, reflection, shared)
	return e.Commit().Counts().NonManifoldEdges <= 2*m.Counts().NonManifoldEdges
}
