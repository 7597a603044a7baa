package selection

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/picking"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/ops"
)

type selectBoxParams struct {
	Eye       mgl64.Vec3   `arg:"required,pointed" unit:"length" help:"where it is seen from"`
	Corner    mgl64.Vec3   `arg:"required,pointed" unit:"length" help:"a corner of the rectangle"`
	Across    mgl64.Vec3   `arg:"required,pointed" unit:"length" help:"one side of the rectangle"`
	Up        mgl64.Vec3   `arg:"required,pointed" unit:"length" help:"the other side"`
	Parallel  bool         `arg:"pointed" help:"seen orthographically"`
	Through   bool         `help:"take what faces hide, too"`
	BackFaces bool         `arg:"pointed" help:"faces can be seen from behind"`
	Mode      string       `default:"set" choices:"set,add,remove,toggle" help:"how to combine with what is selected"`
	Clip      string       `arg:"pointed" help:"the clip that poses the scene; none for the rest pose"`
	Seconds   float64      `arg:"pointed" help:"the time in it"`
	Section   []mgl64.Vec3 `arg:"pointed" unit:"length" help:"a point of a section plane, and a point straight above that"`
}

func init() {
	ops.Register(ops.Op[selectBoxParams]{
		Name:     "select_box",
		Doc:      "Select what can be seen through a rectangle, as dragging a box does.",
		Group:    "Select",
		Unlisted: true,
		Traits:   ops.Selects | ops.WorldAxes,
		Run:      selectBox,
	})
}

func selectBox(c *ops.Context, p selectBoxParams) error {
	s, err := c.Commit()
	if err != nil {
		return err
	}
	posed, err := rig.Baked(s, rig.Moment{Clip: p.Clip, Seconds: p.Seconds})
	if err != nil {
		return err
	}
	window := picking.Window{
		Eye: p.Eye, Corner: p.Corner, Across: p.Across, Up: p.Up,
		Parallel: p.Parallel, Through: p.Through, BackFaces: p.BackFaces,
	}
	if len(p.Section) == 2 {
		window.Section = geom.Plane{Point: p.Section[0], Normal: p.Section[1].Sub(p.Section[0])}
	}
	found, err := window.Select(posed, posed.Selection().Mode())
	if err != nil {
		return err
	}
	selectInMode(c, p.Mode, found...)
	return nil
}
