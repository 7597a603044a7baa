package add

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
)

type addMeshParams struct {
	Vertices []mgl64.Vec3 `arg:"required" help:"the points"`
	Faces    [][]int      `arg:"required" help:"for each face its vertices, counted from 0, counter-clockwise from outside"`
	At       mgl64.Vec3   `unit:"length" help:"an offset for every point"`
	Name     string       `help:"what to call it; numbered if empty"`
}

func init() {
	ops.Register(ops.Op[addMeshParams]{
		Name:     "add_mesh",
		Doc:      "Add an object from lists of vertices and faces.",
		Group:    "Add",
		Icon:     "shapes",
		Verb:     "added",
		Returns:  ops.SelectedName,
		Unlisted: true,
		Run:      addMesh,
	})
}

func addMesh(c *ops.Context, p addMeshParams) error {
	if len(p.Faces) == 0 {
		return errors.New("a mesh needs at least one face")
	}
	data := mesh.Data{Positions: p.Vertices}
	for f, face := range p.Faces {
		data.FaceSizes = append(data.FaceSizes, int32(len(face)))
		for _, v := range face {
			if v < 0 || v >= len(p.Vertices) {
				return fmt.Errorf("face %d uses vertex %d, but there are %d, counted from 0", f, v, len(p.Vertices))
			}
			data.Corners = append(data.Corners, mesh.Vert(v))
		}
	}
	return add(c, "mesh", p.Name, p.At, data)
}
