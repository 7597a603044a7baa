package surface

import (
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type addReferenceParams struct {
	Path   string     `arg:"required" unit:"image" help:"a PNG, JPEG, TGA or DDS file"`
	Width  float64    `default:"4" arg:"positive" unit:"length" help:"its height follows from that"`
	Facing string     `default:"front" choices:"front,right,top,back,left,bottom" help:"the side that it is seen from"`
	At     mgl64.Vec3 `unit:"length" help:"where its middle goes"`
}

func init() {
	ops.Register(ops.Op[addReferenceParams]{
		Name:    "add_reference",
		Doc:     "Add a picture to model against. It is unlit, clicks pass through it, and it is never exported.",
		Group:   "Add",
		Icon:    "image",
		Aliases: []string{"image", "picture", "photo", "blueprint", "canvas"},
		Returns: ops.SelectedName,
		Run:     addReference,
	})
}

// turns gives the degrees that take a picture from the front to each side.
var turns = map[string]struct{ pitch, yaw float64 }{
	"front": {0, 0}, "right": {0, 90}, "back": {0, 180}, "left": {0, 270}, "top": {-90, 0}, "bottom": {90, 0},
}

func addReference(c *ops.Context, p addReferenceParams) error {
	picture, err := readTexture(c, p.Path)
	if err != nil {
		return err
	}
	turn := turns[p.Facing]
	axes := geom.Rotation(turn.yaw, mgl64.Vec3{0, 1, 0}).Mul3(geom.Rotation(turn.pitch, mgl64.Vec3{1, 0, 0}))
	h := c.Add(scene.Object{
		Name:      strings.TrimSuffix(picture.Name, filepath.Ext(picture.Name)),
		Transform: geom.Translation(p.At).Mul4(axes.Mul(p.Width).Mat4()),
		Picture:   picture,
	})
	c.Select(scene.SelectObjects(h))
	c.Report("added the picture " + c.Object(h).Name)
	return nil
}
