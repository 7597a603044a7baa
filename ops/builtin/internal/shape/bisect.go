package shape

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/cut"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type bisectParams struct {
	Point  mgl64.Vec3 `menu:"selection_centre()" unit:"length" from:"spot" help:"a point of the plane"`
	Normal mgl64.Vec3 `default:"(0,1,0)" unit:"direction" from:"face" help:"the way that is above it"`
	Keep   string     `default:"below" choices:"below,above,both" help:"the side that stays"`
	Cap    bool       `default:"True" help:"close the cut; with both sides kept, that makes two objects"`
}

func init() {
	ops.Register(ops.Op[bisectParams]{
		Name:       "bisect",
		Doc:        "Cut the selected objects with a plane.",
		Group:      "Shape",
		Icon:       "slice",
		Aliases:    []string{"cut", "slice", "trim"},
		Fits:       ops.Fits{Object: 4, Objects: 2},
		Workspaces: ops.Model,
		Pinned:     true,
		Verb:       "bisected",
		Needs:      ops.Anything,
		Run:        bisect,
	})
}

func bisect(c *ops.Context, p bisectParams) error {
	var left []scene.Handle
	for _, h := range kit.SelectedObjects(c) {
		o := c.Object(h)
		halves := halvesOf(c, h, p)
		if len(halves) == 0 {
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
	}
	if p.Cap {
		c.Keep(ops.Closed)
	}
	c.Select(scene.SelectObjects(left...))
	return nil
}

// halvesOf returns the meshes that stay of an object, the lower first. Both sides with no cap stay as one.
func halvesOf(c *ops.Context, h scene.Handle, p bisectParams) []*mesh.Mesh {
	up := geom.Unit(p.Normal)
	var halves []*mesh.Mesh
	onlyCut := p.Keep == "both" && !p.Cap
	if onlyCut {
		e := kit.Edit(c, h)
		cut.Bisect(e, e.FromWorld(p.Point), e.Direction(up))
		halves = append(halves, e.Commit())
	}
	if p.Keep != "above" && !onlyCut {
		halves = append(halves, kit.Below(c, h, p.Point, up, p.Cap))
	}
	if p.Keep != "below" && !onlyCut {
		halves = append(halves, kit.Below(c, h, p.Point, up.Mul(-1), p.Cap))
	}
	return slices.DeleteFunc(halves, func(m *mesh.Mesh) bool { return m.Counts().Faces == 0 })
}
