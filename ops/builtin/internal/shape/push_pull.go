package shape

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type pushPullParams struct {
	Distance  float64      `arg:"required" unit:"length" help:"how far out; negative pushes in"`
	Object    string       `arg:"required,pointed" means:"object" help:"the object's name"`
	At        mgl64.Vec3   `arg:"required,pointed" unit:"length" help:"a point on the face"`
	Face      string       `arg:"pointed" means:"lineage" help:"the face, named by where it came from"`
	Direction *mgl64.Vec3  `unit:"direction" help:"the way to go; along the normal if not given"`
	Facing    *mgl64.Vec3  `arg:"pointed" help:"as for select_clicked"`
	Among     int          `arg:"pointed" min:"0" means:"lineage" help:"likewise"`
	Through   bool         `means:"through" help:"as for extrude"`
	Snap      []mgl64.Vec3 `arg:"pointed" unit:"length" means:"snap" help:"what a drag snapped from and to, and the ways that it could go"`
}

func init() {
	ops.Register(ops.Op[pushPullParams]{
		Name:     "push_pull",
		Doc:      "Extrude one flat face, as dragging it does.",
		Group:    "Shape",
		Icon:     "arrow-up-from-line",
		Verb:     "extruded",
		Keeps:    ops.Closed,
		Unlisted: true,
		Run:      pushPull,
	})
}

func pushPull(c *ops.Context, p pushPullParams) error {
	mode := c.Selection().Mode()
	click := kit.Click{Object: p.Object, At: p.At, Face: p.Face, Facing: p.Facing, Among: p.Among}
	part, err := click.Resolve(c, scene.ObjectMode)
	if err != nil {
		return err
	}
	if mode != scene.ObjectMode {
		mode = scene.FaceMode
	}
	c.Select(scene.Select(mode, part))
	return extrudeFaces(c, extrudeParams{
		Distance: p.Distance, Direction: p.Direction, Through: p.Through, Combine: "auto",
	})
}
