package place

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/ops"
)

type placeObjectsParams struct {
	Names  []string     `arg:"required,pointed" means:"object" help:"the objects, parents first"`
	Frames []mgl64.Vec3 `arg:"required,pointed" means:"frames" help:"for each, its x, y and z axes and its origin, in the world"`
}

func init() {
	ops.Register(ops.Op[placeObjectsParams]{
		Name:     "place_objects",
		Doc:      "Put objects where play left them.",
		Group:    "Play",
		Verb:     "placed",
		Keeps:    ops.Closed,
		Unlisted: true,
		Run:      placeObjects,
	})
}

func placeObjects(c *ops.Context, p placeObjectsParams) error {
	if len(p.Frames) != 4*len(p.Names) {
		return fmt.Errorf("%d objects need %d frames, not %d", len(p.Names), 4*len(p.Names), len(p.Frames))
	}
	for i, name := range p.Names {
		h, err := c.Named(name)
		if err != nil {
			return err
		}
		x, y, z, origin := p.Frames[4*i], p.Frames[4*i+1], p.Frames[4*i+2], p.Frames[4*i+3]
		c.SetWorld(h, mgl64.Mat4FromCols(x.Vec4(0), y.Vec4(0), z.Vec4(0), origin.Vec4(1)))
	}
	return nil
}
