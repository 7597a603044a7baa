package selection

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type selectSharpParams struct {
	Angle float64 `default:"30" min:"0" max:"180" unit:"angle" help:"the least angle between the two faces' normals"`
}

func init() {
	ops.Register(ops.Op[selectSharpParams]{
		Name:   "select_sharp",
		Doc:    "Select the edges of the selected objects at which the surface bends by at least an angle.",
		Group:  "Select",
		Traits: ops.Selects,
		Run:    selectSharp,
	})
}

func selectSharp(c *ops.Context, p selectSharpParams) error {
	if c.Selection().Len() == 0 {
		return errNoObject
	}
	most := math.Cos(mgl64.DegToRad(p.Angle)) + 1e-9
	return reselect(c, scene.EdgeMode, func(m *mesh.Mesh, part scene.Part) (sharp scene.Part) {
		areaMap := geom.AreaMap(new(c.World(part.Object)))
		normal := func(f mesh.Face) mgl64.Vec3 { return geom.Unit(areaMap.Mul3x1(m.VectorArea(f))) }
		for f := range m.Faces() {
			own := normal(f)
			for corner := range m.Corners(f) {
				if twin, ok := m.Twin(corner); ok && twin > corner && own.Dot(normal(m.FaceOf(twin))) <= most {
					sharp.Edges = append(sharp.Edges, m.EdgeAt(corner))
				}
			}
		}
		return sharp
	})
}
