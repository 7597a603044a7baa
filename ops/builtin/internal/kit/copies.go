package kit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/layout"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// Placement gives the world-space transform of each copy, counted from 0.
type Placement func(i int) mgl64.Mat4

// CopySelection makes a copy of the selected objects or faces for each world-space transform, and returns the copies.
// Objects share their meshes. A copy whose parent was copied too goes under that.
func CopySelection(c *ops.Context, count int, transformOf Placement) (copies []scene.Part, err error) {
	parts := c.Selection().Parts()
	if c.Selection().Mode() == scene.FaceMode {
		return copyFaces(c, parts, count, transformOf)
	}
	objects := withCharacters(c, ObjectsOf(parts))
	const mostObjects = 1_000_000
	if float64(count)*float64(len(objects)) > mostObjects {
		return nil, fmt.Errorf("that would make more objects than the limit of %d", mostObjects)
	}
	for i := range count {
		if err := c.Progress(float64(i) / float64(count)); err != nil {
			return nil, err
		}
		copyOf := map[scene.Handle]scene.Handle{}
		for _, h := range objects {
			copyOf[h] = c.Add(layout.Without(c.Object(h)))
		}
		for _, part := range parts {
			copies = append(copies, scene.Part{Object: copyOf[part.Object]})
		}
		for _, h := range objects {
			Rebind(c.Draft, copyOf[h], func(bone scene.Handle) scene.Handle { return cmp.Or(copyOf[bone], bone) })
			if copied := c.Object(copyOf[h]); copyOf[copied.Parent] != scene.None {
				copied.Parent = copyOf[copied.Parent]
				c.Set(copyOf[h], copied)
			} else {
				c.SetWorld(copyOf[h], transformOf(i).Mul4(c.World(h)))
			}
		}
	}
	return copies, nil
}

func copyFaces(c *ops.Context, parts []scene.Part, count int, transformOf Placement) ([]scene.Part, error) {
	for k, part := range parts {
		e := Edit(c, part.Object)
		if err := RefuseOversize(float64(count)*float64(len(part.Faces)), CopiedFace.On(e.Old)); err != nil {
			return nil, err
		}
		e.SetRole("copy")
		for i := range count {
			e.Worked(4 * len(part.Faces))
			e.Copy(e.Old, part.Faces, InOwnSpace(c, part.Object, transformOf(i)), map[mesh.Vert]mesh.Vert{})
		}
		parts[k].Faces = e.Added()
		c.SetMesh(part.Object, e.Commit())
	}
	return parts, nil
}

// InOwnSpace gives what a transform of the world is to an object's mesh.
func InOwnSpace(c *ops.Context, h scene.Handle, transform mgl64.Mat4) mgl64.Mat4 {
	world := c.World(h)
	return geom.Inverse(&world).Mul4(transform.Sub(mgl64.Ident4())).Mul4(world).Add(mgl64.Ident4())
}

// Multiply is copySelection, and selects the copies with their originals.
func Multiply(c *ops.Context, count int, transformOf Placement) error {
	parts := c.Selection().Parts()
	copies, err := CopySelection(c, count, transformOf)
	if err != nil {
		return err
	}
	if c.Selection().Mode() == scene.ObjectMode {
		c.Select(scene.SelectObjects(ObjectsOf(append(parts, copies...))...))
		return nil
	}
	for i := range parts {
		parts[i].Faces = slices.Concat(parts[i].Faces, copies[i].Faces)
	}
	c.Select(scene.Select(scene.FaceMode, parts...))
	return nil
}
