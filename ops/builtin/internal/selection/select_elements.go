package selection

import (
	"errors"
	"fmt"
	"math"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type selectElementsParams struct {
	Objects   []string `arg:"pointed" means:"object" help:"their names"`
	Kind      string   `default:"object" arg:"pointed" choices:"object,face,edge,vertex" help:"what the numbers stand for"`
	Elements  [][]int  `arg:"pointed" means:"elements" help:"for each object, its faces, its vertices, or the two vertices of each edge"`
	BySurface bool     `arg:"pointed" help:"leave the window in Surface mode"`
}

func init() {
	ops.Register(ops.Op[selectElementsParams]{
		Name:     "select_elements",
		Doc:      "Select elements by number, as an amended step does if its own arguments no longer find them.",
		Group:    "Select",
		Unlisted: true,
		Traits:   ops.Selects,
		Run:      selectNumbered,
	})
}

func selectNumbered(c *ops.Context, p selectElementsParams) error {
	if len(p.Elements) > len(p.Objects) {
		return errors.New("there are more lists of elements than objects")
	}
	mode := scene.ObjectMode
	for mode.String() != p.Kind {
		mode++
	}
	parts := make([]scene.Part, len(p.Objects))
	for i, name := range p.Objects {
		h, err := c.Named(name)
		if err != nil {
			return err
		}
		exist := true
		if i < len(p.Elements) {
			parts[i], exist = numbered(c.Object(h).Mesh, mode, p.Elements[i])
		}
		if !exist {
			return fmt.Errorf("%s does not have all of those elements", name)
		}
		parts[i].Object = h
	}
	c.Inside(inside.Key{}).SetBySurface(p.BySurface)
	setSelection(c, mode, parts)
	return nil
}

func numbered(m *mesh.Mesh, mode scene.Mode, numbers []int) (part scene.Part, exist bool) {
	exist = mode != scene.EdgeMode || len(numbers)%2 == 0
	for i, n := range numbers {
		switch {
		case n < 0 || n > math.MaxInt32:
			return part, false
		case mode == scene.VertexMode:
			part.Verts = append(part.Verts, mesh.Vert(n))
			exist = exist && m.HasVert(mesh.Vert(n))
		case mode != scene.EdgeMode:
			part.Faces = append(part.Faces, mesh.Face(n))
			exist = exist && m.HasFace(mesh.Face(n))
		case i%2 == 1:
			edge := mesh.EdgeOf(mesh.Vert(numbers[i-1]), mesh.Vert(n))
			part.Edges = append(part.Edges, edge)
			exist = exist && m.HasVert(edge.A) && m.HasVert(edge.B) && m.HasEdge(edge)
		}
	}
	return part, exist
}
