package add

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/lettering"
	"github.com/scorp/scorp/ops"
)

type addTextParams struct {
	Text   string      `default:"Text" help:"what it says"`
	Size   float64     `default:"0.5" arg:"positive" unit:"length" help:"the height of a capital"`
	Depth  float64     `default:"0.1" arg:"positive" unit:"length" help:"its thickness"`
	Font   string      `default:"bold" help:"regular, bold, mono, the name of an installed font, or a font file"`
	Facing string      `default:"top" choices:"top,front,right,back,left,bottom" help:"the side that it is read from"`
	Steps  int         `default:"4" min:"1" max:"64" help:"the number of sides to each curve"`
	At     mgl64.Vec3  `unit:"length" menu:"usual().at" from:"spot" help:"where its centre goes"`
	Name   string      `help:"what to call it; numbered if empty"`
	Normal *mgl64.Vec3 `unit:"direction" from:"face" help:"the way that it faces, in the place of facing"`
}

func init() {
	ops.Register(ops.Op[addTextParams]{
		Name:    "add_text",
		Doc:     "Add solid lettering, as an object of its own.",
		Group:   "Add",
		Icon:    "type",
		Aliases: []string{"letters", "label"},
		Fits:    ops.Fits{Nothing: 5},
		Verb:    "added",
		Returns: ops.SelectedName,
		Run:     addText,
	})
}

// facings gives the degrees that turn text from the top to each side.
var facings = map[string]struct{ pitch, yaw float64 }{
	"top": {0, 0}, "bottom": {180, 180}, "front": {90, 0}, "right": {90, 90}, "back": {90, 180}, "left": {90, 270},
}

func addText(c *ops.Context, p addTextParams) error {
	contours, err := lettering.Set(p.Font, p.Text, p.Steps)
	if err != nil {
		return err
	}
	m, err := lettering.Solid(contours, p.Size, p.Depth, c.Progress)
	if err != nil {
		return err
	}
	facing := facings[p.Facing]
	if p.Normal != nil {
		n := geom.Unit(*p.Normal)
		facing.pitch = mgl64.RadToDeg(math.Acos(mgl64.Clamp(n[1], -1, 1)))
		facing.yaw = 0
		if math.Hypot(n[0], n[2]) > 1e-9 {
			facing.yaw = mgl64.RadToDeg(math.Atan2(n[0], n[2]))
		}
	}
	turn := geom.Rotation(facing.yaw, mgl64.Vec3{0, 1, 0}).Mul3(geom.Rotation(facing.pitch, mgl64.Vec3{1, 0, 0}))
	return add(c, "text", p.Name, p.At, edit.Transformed(m, turn.Mat4()).Data())
}
