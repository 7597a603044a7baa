package selection

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type selectFacesParams struct {
	Normal *mgl64.Vec3 `unit:"direction" help:"keep those that face this way"`
	Near   *mgl64.Vec3 `unit:"length" means:"near" help:"keep only the one closest to this point"`
	Inside *mesh.Box   `help:"keep those wholly inside this box"`
	Mode   string      `default:"set" choices:"set,add,remove,toggle" help:"how to combine with what is selected"`
	Within float64     `default:"0.5" min:"0" max:"180" unit:"angle" help:"how far a face may be off the normal"`
}

func init() {
	ops.Register(ops.Op[selectFacesParams]{
		Name:   "select_faces",
		Doc:    "Select the faces of the selected objects that pass every filter given.",
		Group:  "Select",
		Traits: ops.Selects | ops.WorldAxes,
		Run:    selectFaces,
	})
}

func selectFaces(c *ops.Context, p selectFacesParams) error {
	objects := kit.SelectedObjects(c)
	if len(objects) == 0 {
		return errNoObject
	}
	cone := kit.Cone{Direction: p.Normal, Degrees: p.Within}
	found := kit.FindFaces(c, objects, kit.Region{Near: p.Near, Inside: p.Inside}, cone)
	selectElements(c, scene.FaceMode, p.Mode, found...)
	return nil
}
