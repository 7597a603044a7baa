package shape

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/cut"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type bisectParams struct {
	Point  mgl64.Vec3 `menu:"selection_centre()" unit:"length" help:"a point of the plane"`
	Normal mgl64.Vec3 `default:"(0,1,0)" unit:"direction" help:"the way that is above it"`
	Keep   string     `default:"below" choices:"below,above,both" help:"the side that stays"`
	Cap    bool       `default:"True" help:"close the cut; with both sides kept, that makes two objects"`
}

func init() {
	ops.Register(ops.Op[bisectParams]{
		Name:  "bisect",
		Doc:   "Cut the selected objects with a plane.",
		Group: "Shape",
		Verb:  "bisected",
		Needs: ops.Anything,
		Run:   bisect,
	})
}

func bisect(c *ops.Context, p bisectParams) error {
	var left []scene.Handle
	for _, part := range c.Selection().Parts() {
		h := part.Object
		o := c.Object(part.Object)
		var halves []*mesh.Mesh
		for side, sign := range []float64{1, -1} {
			if p.Keep == []string{"above", "below"}[side] || side == 1 && p.Keep == "both" && !p.Cap {
				continue
			}
			e := edit.Begin(o.Mesh, c.World(h))
			normal := e.Direction(geom.Unit(p.Normal).Mul(sign))
			beyond := cut.Bisect(e, e.FromWorld(p.Point), normal)
			e.Commit()
			if p.Keep != "both" || p.Cap {
				cut.Remove(e, beyond, normal, p.Cap)
			}
			if m := e.Commit(); m.Counts().Faces > 0 {
				halves = append(halves, m)
			}
		}
		if halves == nil {
			c.Delete(h)
			continue
		}
		c.SetMesh(h, halves[0])
		left = append(left, h)
		if len(halves) == 2 {
			left = append(left, kit.AddPiece(c, o, halves[1]))
		}
	}
	if left == nil {
		return errors.New("nothing lies on the side that is kept")
	} else if p.Cap {
		c.Keep(ops.Closed)
	}
	c.Select(scene.SelectObjects(left...))
	return nil
}
