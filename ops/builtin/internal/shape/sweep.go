package shape

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type sweepParams struct {
	Path    []mgl64.Vec3 `arg:"required" from:"click" means:"path" help:"the points that it passes; end at the first to close a ring"`
	Upright bool         `means:"option" help:"keep the profile from rolling, as on a helix it would"`
	Combine string       `default:"auto" choices:"auto,join,cut,new" means:"combine" help:"what to do with the solid of a sketch"`
	Keep    bool         `means:"option" help:"leave the sketch in the scene"`
}

type sweepAlongParams struct {
	Upright bool   `help:"keep the profile from rolling"`
	Combine string `default:"auto" choices:"auto,join,cut,new" means:"combine" help:"what to do with the solid"`
	Keep    bool   `means:"option" help:"leave the sketches in the scene"`
}

func init() {
	ops.Register(ops.Op[sweepParams]{
		Name:    "sweep",
		Doc:     "Draw a profile out along a path.",
		Group:   "Shape",
		Icon:    "route",
		Aliases: []string{"pipe", "follow path"},
		Fits:    ops.Fits{Sketch: 4},
		Verb:    "swept",
		Needs:   ops.Faces | ops.Edges,
		Keeps:   ops.Closed,
		Run:     sweep,
	})
	ops.Register(ops.Op[sweepAlongParams]{
		Name:    "sweep_along",
		Doc:     "Draw the first selected sketch out along the curves of the second.",
		Group:   "Shape",
		Icon:    "route",
		Aliases: []string{"pipe", "rail"},
		Fits:    ops.Fits{Objects: 2},
		Verb:    "swept",
		Needs:   ops.Objects,
		Keeps:   ops.Closed,
		Run:     sweepAlong,
	})
}

func sweep(c *ops.Context, p sweepParams) error {
	trackOf := func(e *edit.Editor, profile []mgl64.Vec3) (extrude.Track, error) {
		var up mgl64.Vec3
		if p.Upright {
			up[1] = 1
		}
		return extrude.FollowUpright(profile, kit.InSpace(e, p.Path), up, e.Tolerance())
	}
	if !isOnSketch(c) && p.Combine == "auto" {
		return loft(c, len(p.Path), trackOf)
	}
	return eachProfile(c, func(profile kit.Profile) error {
		return alongTrack(c, profile, len(p.Path), kit.Outcome{Combine: p.Combine, Keep: p.Keep}, trackOf)
	})
}

func sweepAlong(c *ops.Context, p sweepAlongParams) error {
	parts := c.Selection().Parts()
	if len(parts) != 2 {
		return errors.New("select the profile, and then the sketch of the path")
	}
	if c.Object(parts[0].Object).Mesh.Counts().Faces == 0 {
		slices.Reverse(parts)
	}
	rail := parts[1].Object
	figure, _ := kit.FigureOf(c.Object(rail))
	flat, isOneRun := figure.Path(kit.ToleranceFor(c, curve.BoxOf(figure.Curves...).Size()))
	if !isOneRun {
		return errors.New(c.Object(rail).Name + " must be a sketch of one run of curves")
	}
	var path []mgl64.Vec3
	for _, point := range flat {
		path = append(path, geom.Point(new(c.World(rail)), point.Vec3(0)))
	}
	middle := c.Bounds(parts[0].Object).Centre()
	if path[len(path)-1].Sub(middle).Len() < path[0].Sub(middle).Len() {
		slices.Reverse(path)
	}
	c.Select(scene.Select(scene.ObjectMode, parts[0]))
	if !p.Keep {
		c.Delete(rail)
	}
	return sweep(c, sweepParams{Path: path, Upright: p.Upright, Combine: p.Combine, Keep: p.Keep})
}
