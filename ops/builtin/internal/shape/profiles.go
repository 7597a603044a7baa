package shape

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

type extrudeToParams struct {
	At      mgl64.Vec3 `arg:"required,pointed" unit:"length" from:"click" means:"picks" help:"a point of the face to end on"`
	Taper   float64    `min:"-80" max:"80" unit:"angle" means:"option" help:"how far the walls lean in"`
	Combine string     `default:"auto" choices:"auto,join,cut,new" means:"combine" help:"what to do with the solid"`
	Keep    bool       `help:"leave the sketch in the scene"`
}

func init() {
	ops.Register(ops.Op[extrudeToParams]{
		Name:    "extrude_to",
		Doc:     "Extrude the selected regions or faces up to a face that you click.",
		Group:   "Shape",
		Icon:    "arrow-down-to-line",
		Aliases: []string{"up to face"},
		Fits:    ops.Fits{Wall: 2, Sketch: 8},
		Verb:    "extruded",
		Needs:   ops.Faces,
		Keeps:   ops.Closed,
		Run: func(c *ops.Context, p extrudeToParams) error {
			return eachProfile(c, func(profile kit.Profile) error { return extrudeTo(c, profile, p) })
		},
	})
}

func isOnSketch(c *ops.Context) bool {
	return slices.ContainsFunc(kit.SelectedObjects(c), func(h scene.Handle) bool { return kit.IsSketch(c.Object(h)) })
}

// eachProfile leaves selected all that work has.
func eachProfile(c *ops.Context, work func(kit.Profile) error) error {
	var results []scene.Handle
	parts := kit.Regions(c)
	if len(parts) == 0 {
		return errors.New("select a closed region, or some flat faces")
	}
	for _, part := range parts {
		profile, err := kit.ProfileOf(c, part)
		if err == nil {
			err = work(profile)
		}
		if err != nil {
			return err
		}
		for _, h := range kit.SelectedObjects(c) {
			if !slices.Contains(results, h) {
				results = append(results, h)
			}
		}
	}
	c.Select(scene.SelectObjects(results...))
	return nil
}

func heading(ways ...mgl64.Vec3) func(mgl64.Vec3) []mgl64.Vec3 {
	return func(mgl64.Vec3) []mgl64.Vec3 { return ways }
}

var everywhere = mesh.Box{Min: mgl64.Vec3{-1e300, -1e300, -1e300}, Max: mgl64.Vec3{1e300, 1e300, 1e300}}

// reachOfSolids is how far from a profile the solids in sight go, along a unit direction.
func reachOfSolids(c *ops.Context, profile kit.Profile, way mgl64.Vec3) (reach float64) {
	for _, h := range kit.Solids(c, everywhere) {
		box := c.Object(h).Mesh.Box().Transformed(c.World(h))
		for i := range 8 {
			reach = max(reach, box.Corner(i).Sub(profile.Frame.Origin).Dot(way))
		}
	}
	return reach
}

func extrudeProfile(c *ops.Context, profile kit.Profile, p extrudeParams) error {
	const overshoot = 1.01
	way := profile.Frame.Normal
	if p.Direction != nil {
		way = geom.Unit(*p.Direction)
	}
	way = way.Mul(math.Copysign(1, p.Distance))
	length := math.Abs(p.Distance)
	if p.Through {
		ahead, behind := reachOfSolids(c, profile, way), reachOfSolids(c, profile, way.Mul(-1))
		length = overshoot * ahead
		if p.Both {
			length = 2 * overshoot * max(ahead, behind)
		} else if !meetsSolid(c, profile, way) {
			way = way.Mul(-1)
			length = overshoot * behind
		}
		if length == 0 {
			return errors.New("there is nothing to go through")
		}
	}
	outcome := kit.Outcome{Combine: p.Combine, Keep: p.Keep, Headings: heading(way)}
	if p.Through && p.Combine == "auto" {
		outcome.Combine = "cut"
	}
	sheet := profile.Sheet
	if p.Both {
		outcome.Headings = heading(way, way.Mul(-1))
	}
	if p.Both && p.Taper == 0 {
		sheet = edit.Transformed(sheet, geom.Translation(way.Mul(-length/2)))
	} else if p.Both {
		length /= 2
	}
	height := func(mgl64.Vec3) float64 { return length }
	tool, err := prismOf(c, sheet, way, height, p.Taper)
	if err == nil && p.Both && p.Taper != 0 {
		var other *mesh.Mesh
		other, err = prismOf(c, sheet, way.Mul(-1), height, p.Taper)
		if err == nil {
			tool, err = boolean.Locally(boolean.Union, tool, other, c.Progress)
		}
	}
	if err != nil {
		return err
	}
	return profile.Use(c, tool, outcome)
}

// meetsSolid reports that one lies in the way of a profile's middle, or of one of its corners.
func meetsSolid(c *ops.Context, profile kit.Profile, way mgl64.Vec3) bool {
	s, err := c.Commit()
	if err != nil {
		return false
	}
	starts := append(profile.Sheet.AppendPoints(nil, 0), profile.Sheet.Box().Centre())
	return slices.ContainsFunc(starts, func(p mgl64.Vec3) bool {
		ray := pick.Ray{Origin: p.Add(way.Mul(1e-3 * profile.Size())), Direction: way, BackFaces: true}
		ray.Skip = func(h scene.Handle, _ mesh.Face) bool { return !s.Object(h).Mesh.Counts().Closed() }
		_, meets := pick.Cast(s, ray)
		return meets
	})
}

// prismOf trims walls that a taper has taken through each other.
func prismOf(
	c *ops.Context, sheet *mesh.Mesh, way mgl64.Vec3, height func(mgl64.Vec3) float64, taper float64,
) (*mesh.Mesh, error) {
	m, err := extrude.Prism(sheet, way, height, taper)
	if err != nil || taper == 0 || !boolean.Touches(m, slices.Collect(m.Faces())) {
		return m, err
	}
	return boolean.Positive(m, 0, math.MaxInt32, c.Progress)
}

func extrudeTo(c *ops.Context, profile kit.Profile, p extrudeToParams) error {
	target, face, err := kit.SolidAt(c, p.At)
	if err != nil {
		return err
	}
	all, err := kit.Surfaces(c, target)
	if err != nil {
		return err
	}
	end := all.Of(face)
	way := profile.Frame.Normal
	way = way.Mul(math.Copysign(1, p.At.Sub(profile.Frame.Origin).Dot(way)))
	height := func(from mgl64.Vec3) float64 { return p.At.Sub(from).Dot(all.Direction(end.Axis)) / way.Dot(end.Axis) }
	if end.Kind != analytic.Plane {
		farthest := 0.0
		for _, point := range all.Points(end) {
			farthest = max(farthest, all.ToWorld(point).Sub(profile.Frame.Origin).Dot(way))
		}
		height = func(mgl64.Vec3) float64 { return farthest }
	}
	for v := range profile.Sheet.Verts() {
		if h := height(profile.Sheet.Position(v)); !(h > 1e-6*profile.Size() && h < 1e6*profile.Size()) {
			return errors.New("that face does not lie wholly on one side of the profile")
		}
	}
	tool, err := prismOf(c, profile.Sheet, way, height, p.Taper)
	if err == nil && end.Kind != analytic.Plane {
		tool, err = upToSolid(c, tool, profile, target, way)
	}
	if err != nil {
		return err
	}
	return profile.Use(c, tool, kit.Outcome{Combine: p.Combine, Keep: p.Keep, Headings: heading(way)})
}

// upToSolid keeps what of a prism lies between its profile and where it first enters or leaves a solid.
func upToSolid(
	c *ops.Context, prism *mesh.Mesh, profile kit.Profile, h scene.Handle, way mgl64.Vec3,
) (*mesh.Mesh, error) {
	op := boolean.Difference
	if kit.IsInside(c, h, geom.Mean(profile.Sheet.AppendPoints(nil, 0)).Add(way.Mul(1e-4*profile.Size()))) {
		op = boolean.Intersection
	}
	pieces, err := boolean.Locally(op, prism, edit.Transformed(c.Object(h).Mesh, c.World(h)), c.Progress)
	if err != nil {
		return nil, err
	}
	heightOf := func(m *mesh.Mesh, f mesh.Face) float64 {
		return geom.Mean(m.AppendPoints(nil, f)).Sub(profile.Frame.Origin).Dot(way)
	}
	slack := 1e-6 * prism.Box().Size().Len()
	d := pieces.Edit()
	for _, shell := range region.Shells(pieces) {
		starts := slices.ContainsFunc(shell, func(f mesh.Face) bool { return heightOf(pieces, f) < slack })
		passes := slices.ContainsFunc(shell, func(f mesh.Face) bool {
			return heightOf(pieces, f) > heightOf(prism, 0)-slack
		})
		if starts && passes {
			return nil, errors.New("part of the profile goes past that face")
		}
		for _, f := range shell {
			if !starts {
				d.DeleteFace(f)
			}
		}
	}
	return d.Commit(), nil
}

// alongTrack makes a solid of a profile, and uses it.
func alongTrack(c *ops.Context, profile kit.Profile, steps int, outcome kit.Outcome, trackOf trackMaker) error {
	if err := kit.RefuseOversize(float64(profile.Sheet.Counts().Verts)*float64(steps), kit.EditedFace); err != nil {
		return err
	}
	tool, err := extrude.Solid(profile.Sheet, func(e *edit.Editor) (extrude.Track, error) {
		track, err := trackOf(e, e.Points(slices.Collect(e.Old.Verts())))
		outcome.Headings = func(p mgl64.Vec3) []mgl64.Vec3 { return []mgl64.Vec3{track.Heading(p)} }
		return track, err
	})
	if err != nil {
		return err
	}
	return profile.Use(c, tool, outcome)
}

type trackMaker = func(e *edit.Editor, profile []mgl64.Vec3) (extrude.Track, error)
