package add

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
)

type addPolygonParams struct {
	Points []mgl64.Vec3 `arg:"required" help:"its corners, counter-clockwise from the front"`
	At     mgl64.Vec3   `unit:"length" help:"an offset for every point"`
	Name   string       `help:"what to call it; numbered if empty"`
}

func init() {
	ops.Register(ops.Op[addPolygonParams]{
		Name:     "add_polygon",
		Doc:      "Add one face through the given points.",
		Group:    "Add",
		Icon:     "pentagon",
		Verb:     "added",
		Returns:  ops.SelectedName,
		Unlisted: true,
		Run:      addPolygon,
	})
}

func addPolygon(c *ops.Context, p addPolygonParams) error {
	points := slices.Compact(p.Points)
	if last := len(points) - 1; last > 0 && points[last] == points[0] {
		points = points[:last] // an outline is often given closed
	}
	if len(points) < 3 {
		return fmt.Errorf("a polygon needs at least 3 different points, not %d", len(points))
	}
	if geom.VectorArea(points).Len() == 0 {
		return errors.New("the points enclose no area")
	}
	data := mesh.Data{Positions: points, FaceSizes: []int32{int32(len(points))}}
	for v := range mesh.Vert(len(points)) {
		data.Corners = append(data.Corners, v)
	}
	return add(c, "polygon", p.Name, p.At, data)
}
