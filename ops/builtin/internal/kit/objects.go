package kit

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/cut"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// NamedOrSelected returns the objects with the given names, or with none the selected ones.
func NamedOrSelected(c *ops.Context, names []string) ([]scene.Handle, error) {
	if len(names) == 0 && c.Selection().Len() == 0 {
		return nil, errors.New("nothing is selected")
	}
	if len(names) == 0 {
		return SelectedObjects(c), nil
	}
	var objects []scene.Handle
	for _, name := range names {
		h, err := c.Named(name)
		if err != nil {
			return nil, err
		}
		objects = append(objects, h)
	}
	return objects, nil
}

// ObjectsOf lists the objects of some parts.
func ObjectsOf(parts []scene.Part) []scene.Handle {
	objects := make([]scene.Handle, len(parts))
	for i, p := range parts {
		objects[i] = p.Object
	}
	return objects
}

// AddPiece adds an object like o, with another mesh.
func AddPiece(c *ops.Context, o scene.Object, m *mesh.Mesh) scene.Handle {
	o.Mesh, o.Details, o.Bone = m, nil, nil
	return c.Add(o)
}

// SelectedObjects lists them in the order that they were chosen.
func SelectedObjects(c *ops.Context) []scene.Handle { return ObjectsOf(c.Selection().Parts()) }

// Below is what lies under a plane of the world of an object's mesh. The normal has length one.
func Below(c *ops.Context, h scene.Handle, point, up mgl64.Vec3, capped bool) *mesh.Mesh {
	e := Edit(c, h)
	normal := e.Direction(up)
	beyond := cut.Bisect(e, e.FromWorld(point), normal)
	e.Commit()
	cut.Remove(e, beyond, normal, capped)
	return e.Commit()
}
