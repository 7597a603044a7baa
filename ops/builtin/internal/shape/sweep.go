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
	pathIn := func(space *edit.Space) (path []extrude.Waypoint) {
		for _, point := range p.Path {
			path = append(path, extrude.Waypoint{At: space.FromWorld(point)})
		}
		return path
	}
	return sweepPath(c, pathIn, sweepAlongParams{Upright: p.Upright, Combine: p.Combine, Keep: p.Keep})
}

// sweepPath takes a path that is given in the space of each profile.
func sweepPath(c *ops.Context, pathIn func(*edit.Space) []extrude.Waypoint, p sweepAlongParams) error {
	steps := len(pathIn(new(edit.SpaceOf(mgl64.Ident4()))))
	trackOf := func(e *edit.Editor, profile []mgl64.Vec3) (extrude.Track, error) {
		var up mgl64.Vec3
		if p.Upright {
			up[1] = 1
		}
		return extrude.Follow(profile, pathIn(&e.Space), up, e.Tolerance())
	}
	if !isOnSketch(c) && p.Combine == "auto" {
		return loft(c, steps, trackOf)
	}
	return eachProfile(c, func(profile kit.Profile) error {
		return alongTrack(c, profile, steps, kit.Outcome{Combine: p.Combine, Keep: p.Keep}, trackOf)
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
	run, isOneRun := figure.Path()
	if !isOneRun {
		return errors.New(c.Object(rail).Name + " must be a sketch of one run of curves")
	}
	world := c.World(rail)
	inWorld := func(p curve.Point) mgl64.Vec3 { return geom.Point(&world, p.Vec3(0)) }
	middle := c.Bounds(parts[0].Object).Centre()
	if inWorld(run[len(run)-1].To).Sub(middle).Len() < inWorld(run[0].From).Sub(middle).Len() {
		curve.Reverse(run)
	}
	tolerance := kit.ToleranceFor(c, curve.BoxOf(run...).Size())
	_, keepsArcs := geom.UniformScale(&world)
	pathIn := func(space *edit.Space) []extrude.Waypoint {
		path := []extrude.Waypoint{{At: space.FromWorld(inWorld(run[0].From))}}
		for _, s := range run {
			var centre *mgl64.Vec3
			if s.IsArc() && keepsArcs {
				centre = new(space.FromWorld(inWorld(s.Centre)))
			}
			for _, point := range s.Points(tolerance)[1:] {
				path = append(path, extrude.Waypoint{At: space.FromWorld(inWorld(point)), Centre: centre})
			}
		}
		return path
	}
	c.Select(scene.Select(scene.ObjectMode, parts[0]))
	if !p.Keep {
		c.Delete(rail)
	}
	return sweepPath(c, pathIn, p)
}
