package selection

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type selectClickedParams struct {
	Object  string      `arg:"required,pointed" means:"object" help:"the object's name"`
	At      mgl64.Vec3  `arg:"required,pointed" unit:"length" help:"the point clicked, which stands in if the face is gone"`
	Face    string      `arg:"pointed" means:"lineage" help:"the face, named by where it came from"`
	Corner  int         `arg:"pointed" min:"0" help:"the face's corner, for a vertex or the edge that leaves it"`
	Mode    string      `default:"set" choices:"set,add,remove,toggle" help:"how to combine with what is selected"`
	Facing  *mgl64.Vec3 `arg:"pointed" help:"the face's normal, in its object's own space"`
	Among   int         `arg:"pointed" min:"0" means:"lineage" help:"how many faces the object had; with as many, the name is trusted whichever way the face now looks"`
	Beside  []string    `arg:"pointed" means:"lineage" help:"the other faces at the edge or the vertex, which count before the corner does"`
	Surface bool        `arg:"pointed" help:"take the whole surface that the face is on"`
}

func init() {
	ops.Register(ops.Op[selectClickedParams]{
		Name: "select_clicked",
		Doc: "Select as a click does: an element in its mode, or else an object, " +
			"marking the flat face that was hit.",
		Group:    "Select",
		Unlisted: true,
		Traits:   ops.Selects,
		Run:      selectClicked,
	})
}

func selectClicked(c *ops.Context, p selectClickedParams) error {
	click := kit.Click{
		Object: p.Object, At: p.At, Face: p.Face, Corner: p.Corner, Facing: p.Facing, Among: p.Among, Beside: p.Beside,
	}
	part, err := click.Resolve(c, c.Selection().Mode())
	if err != nil {
		return err
	}
	if p.Surface {
		parts := []scene.Part{part}
		if err := extendOverSurfaces(c, parts); err != nil {
			return err
		}
		part = parts[0]
	}
	if p.Surface && p.Mode == "set" && c.Selection().Mode() == scene.ObjectMode {
		c.Select(scene.Select(scene.ObjectMode, part))
		c.Report("selected " + describeSurfaces(c, part))
		return nil
	}
	selectInMode(c, p.Mode, part)
	return nil
}
