package remix

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/trimesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type stretchParams struct {
	Distance float64     `arg:"required" unit:"length" means:"signed" help:"how much longer; negative shortens"`
	Point    *mgl64.Vec3 `unit:"length" means:"section" help:"a point of the plane; if not given, one that misses the holes"`
	Normal   *mgl64.Vec3 `unit:"direction" help:"points at the side that moves; along the part's length if not given"`
}

func init() {
	ops.Register(ops.Op[stretchParams]{
		Name:    "stretch",
		Doc:     "Lengthen or shorten the selected objects at a plane, while their holes stay round.",
		Group:   group,
		Icon:    "unfold-horizontal",
		Aliases: []string{"lengthen", "length", "resize", "shorten"},
		Fits:    ops.Fits{Object: 6, Wall: 3},
		Verb:    "stretched",
		Needs:   ops.Objects | ops.Faces,
		Keeps:   ops.Closed,
		Traits:  ops.WorldAxes,
		Run:     stretch,
	})
}

func stretch(c *ops.Context, p stretchParams) error {
	objects := kit.SelectedObjects(c)
	normal := lengthwise(c, objects[0])
	if p.Normal != nil {
		normal = geom.Unit(*p.Normal)
	}
	for _, h := range objects {
		if p.Distance == 0 || c.Object(h).Mesh.Counts().Faces == 0 {
			continue
		}
		part, err := partOf(c, h)
		if err != nil {
			return err
		}
		if p.Point == nil {
			p.Point = new(part.ToWorld(part.StretchPlane(part.Direction(normal), p.Distance)))
		}
		m, spoilt, err := part.Stretch(p.Distance, part.FromWorld(*p.Point), part.Direction(normal))
		if err != nil {
			return obstacle(part, h, err)
		}
		if changed, _ := m.ChangedFaces(part.Mesh); len(changed) == 0 && len(objects) == 1 {
			return errors.New("nothing lies on the side of the plane that moves")
		}
		if err := kit.SetChecked(c, h, m); err != nil {
			return err
		}
		for _, s := range spoilt {
			if s.Kind.IsCurved() && s.Concave {
				c.Warn(fmt.Sprintf("%s is in the stretched part, and is no longer round", name(part, s)))
				break
			}
		}
	}
	c.Select(scene.SelectObjects(objects...))
	return nil
}

// lengthwise is the axis of the world along which an object is longest.
func lengthwise(c *ops.Context, h scene.Handle) (axis mgl64.Vec3) {
	axis[trimesh.DominantAxis(c.Object(h).Mesh.Box().Transformed(c.World(h)).Size())] = 1
	return axis
}
