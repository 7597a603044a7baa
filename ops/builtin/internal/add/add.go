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
