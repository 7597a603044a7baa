package kit

import (
	"errors"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// NamedOrSelected returns the objects with the given names, or with none the selected ones.
func NamedOrSelected(c *ops.Context, names []string) (objects []scene.Handle, err error) {
	if len(names) == 0 && c.Selection().Len() == 0 {
		return nil, errors.New("nothing is selected")
	}
	if len(names) == 0 {
		return SelectedObjects(c), nil
	}
	objects = make([]scene.Handle, len(names))
	for i := 0; i < len(names) && err == nil; i++ {
		objects[i], err = c.Named(names[i])
	}
	return objects, err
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
