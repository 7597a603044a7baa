package builtin

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/mesh/region"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type selectClickedParams struct {
	Object string     `arg:"required,pointed" help:"the object's name"`
	At     mgl64.Vec3 `arg:"required,pointed" unit:"length" help:"the point clicked, which stands in if the face is gone"`
	Face   string     `arg:"pointed" help:"the face, named by where it came from"`
	Corner int        `arg:"pointed" min:"0" help:"the face's corner, for a vertex or the edge that leaves it"`
	Mode   string     `default:"set" choices:"set,add,remove,toggle" help:"how to combine with what is selected"`
}

func init() {
	ops.Register(ops.Op[selectClickedParams]{
		Name:     "select_clicked",
		Doc:      "Select as a click does: an element in its mode, or else an object, marking the flat face that was hit.",
		Group:    "Select",
		Unlisted: true,
		Run:      selectClicked,
	})
}

func selectClicked(c *ops.Context, p selectClickedParams) error {
	part, err := clicked(c, c.Selection().Mode(), p)
	if err == nil {
		selectInMode(c, p.Mode, part)
	}
	return err
}

// clicked returns what a click stands for in a mode.
func clicked(c *ops.Context, mode scene.Mode, p selectClickedParams) (part scene.Part, err error) {
	h, err := c.Named(p.Object)
	if err != nil {
		return part, err
	}
	m := c.Object(h).Mesh
	if f, ok := m.FindFace(p.Face); ok && p.Corner < m.FaceSize(f) {
		corner := m.FirstCorner(f) + mesh.Corner(p.Corner)
		part = scene.Part{Object: h, Faces: []mesh.Face{f}, Edges: []mesh.Edge{m.EdgeAt(corner)}, Verts: []mesh.Vert{m.VertOf(corner)}}
	} else if part = nearestElement(c, h, mode, p.At); part.Len() == 0 {
		return part, fmt.Errorf("%s has no faces", p.Object)
	}
	if mode == scene.ObjectMode {
		part.Faces = region.Flat(m, part.Faces[0], mesh.MaxFaces)
	}
	return part, nil
}

func nearestElement(c *ops.Context, h scene.Handle, mode scene.Mode, at mgl64.Vec3) scene.Part {
	objects := []scene.Handle{h}
	switch mode {
	case scene.EdgeMode:
		return selectEdgesParams{Near: &at}.filter().find(c, objects)[0]
	case scene.VertexMode:
		return selectVerticesParams{Near: &at}.filter().find(c, objects)[0]
	}
	return selectFacesParams{Near: &at}.filter().find(c, objects)[0]
}
