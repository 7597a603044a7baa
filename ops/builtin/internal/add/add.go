// Package add registers the operations that add an object, or draw on one.
package add

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/model/subdivide"
	"github.com/scorp/scorp/internal/model/unwrap"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

// add puts a new object in the scene and selects it. Without a name it is called after its kind.
func add(c *ops.Context, kind, name string, at mgl64.Vec3, data mesh.Data) error {
	m, err := mesh.Build(data)
	if err != nil {
		return err
	}
	h := c.Add(scene.Object{Name: cmp.Or(name, c.NumberedName(kind)), Transform: geom.Translation(at), Mesh: m})
	c.Select(scene.SelectObjects(h))
	return nil
}

// unwrapped gives a shape UVs if they are wanted. One that is flat fills the texture.
func unwrapped(isWanted bool, data mesh.Data) mesh.Data {
	if !isWanted {
		return data
	}
	m, err := mesh.Build(data)
	if err != nil {
		return data // add tells of it
	}
	var options unwrap.Options
	if m.Counts().Closed() {
		options.Margin = 0.01
	}
	e := edit.Begin(m, mgl64.Ident4())
	unwrap.Faces(e, slices.Collect(m.Faces()), options, func(float64) error { return nil })
	data.UVs = e.Commit().Data().UVs
	return data
}

// round is a primitive that stands on y, and the shape that its curved faces are on.
type round struct {
	data  mesh.Data
	shape known.Shape
}

// addRound is add for one that is to lie along an axis.
func addRound(c *ops.Context, kind, name string, at mgl64.Vec3, axis, anchor string, r round) error {
	data := along(axis, r.data)
	before := data.Positions[0]
	if err := add(c, kind, name, at, anchoredAlong(axis, anchor, data)); err != nil {
		return err
	}
	axes := along(axis, mesh.Data{Positions: []mgl64.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}).Positions
	place := geom.Translation(data.Positions[0].Sub(before)).Mul4(mgl64.Mat3FromCols(axes[0], axes[1], axes[2]).Mat4())
	know(c, r.shape.Under(&place))
	return nil
}

// know tells the object that was just added its shape.
func know(c *ops.Context, s known.Shape) {
	h := kit.SelectedObjects(c)[0]
	c.SetMesh(h, shape.Knowing(c.Object(h).Mesh, s))
}

// addBall subdivides a polyhedron that has some steps round its equator.
func addBall(c *ops.Context, name string, centre mgl64.Vec3, data mesh.Data, steps, levels int) error {
	if err := add(c, "sphere", name, centre, data); err != nil {
		return err
	}
	if err := kit.Subdivide(c, levels, subdivide.Plain); err != nil {
		return err
	}
	s := shape.KnownSphere(data.SphereRadius, steps<<levels, steps<<levels)
	s.Sag *= 2 // the triangles in the middle of each face of the polyhedron are larger than the rest
	know(c, s)
	return nil
}

// along turns a shape that stands on y to lie along an axis.
func along(axis string, data mesh.Data) mesh.Data {
	turns := strings.Index("yzx", axis)
	for i, p := range data.Positions {
		for k := range p {
			data.Positions[i][(k+turns)%3] = p[k]
		}
	}
	return data
}

// anchors says, for a shape that stands along an axis, along which axes its least point is put at the origin.
var anchors = map[string]func(axis, standing int) bool{
	"centre": func(_, _ int) bool { return false },
	"base":   func(axis, standing int) bool { return axis == standing },
	"corner": func(_, _ int) bool { return true },
}

// anchored gives a shape its anchor for an origin, so that what is drawn on it keeps its place from there.
func anchored(anchor string, data mesh.Data) mesh.Data { return anchoredAlong("y", anchor, data) }

func anchoredAlong(axis, anchor string, data mesh.Data) mesh.Data {
	box := mesh.EmptyBox()
	for _, p := range data.Positions {
		box.Add(p)
	}
	for k := range 3 {
		if !anchors[anchor](k, strings.Index("xyz", axis)) {
			continue
		}
		for i := range data.Positions {
			data.Positions[i][k] -= box.Min[k]
		}
	}
	return data
}

// centreOfBall is for one that must keep its origin there, to stay round when it is subdivided.
func centreOfBall(anchor string, at mgl64.Vec3, radius float64) mgl64.Vec3 {
	for k := range at {
		if anchors[anchor](k, 1) {
			at[k] += radius
		}
	}
	return at
}
