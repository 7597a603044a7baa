// Package add registers the operations that add an object, or draw on one.
package add

import (
	"cmp"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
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
