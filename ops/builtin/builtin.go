// Package builtin registers scorp's own operations, a file each. Import it for that effect.
package builtin

import (
	"cmp"
	"fmt"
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

// refuseOversize is asked before the work starts, with an estimate of the result.
func refuseOversize(faces float64) error {
	if faces > mesh.MaxFaces {
		return fmt.Errorf("that would make %.3g faces, and the limit is %d", faces, mesh.MaxFaces)
	}
	return nil
}

func objectsOf(parts []scene.Part) []scene.Handle {
	objects := make([]scene.Handle, len(parts))
	for i, p := range parts {
		objects[i] = p.Object
	}
	return objects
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
