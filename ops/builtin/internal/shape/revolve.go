package shape

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type revolveParams struct {
	Axis    mgl64.Vec3 `default:"(0,1,0)" unit:"direction" from:"line" help:"the direction to turn round"`
	Angle   float64    `default:"360" min:"-360000" max:"360000" unit:"angle" help:"degrees, counter-clockwise with the axis toward you"`
	Steps   int        `default:"32" min:"1" help:"the number of steps; a sketch gets more if the tolerance needs them"`
	About   mgl64.Vec3 `unit:"length" means:"pivot" from:"spot" help:"a point of the axis"`
	Pitch   float64    `unit:"length" means:"option" help:"how far it rises along the axis in each turn"`
	Combine string     `default:"auto" choices:"auto,join,cut,new" means:"combine" help:"what to do with the solid of a sketch"`
	Keep    bool       `means:"option" help:"leave the sketch in the scene"`
}

func init() {
	ops.Register(ops.Op[revolveParams]{
		Name:    "revolve",
		Doc:     "Turn a profile round an axis, as a lathe does.",
		Group:   "Shape",
		Icon:    "revolve",
		Aliases: []string{"lathe", "spin"},
		Fits:    ops.Fits{Faces: 1, Edges: 1, Sketch: 7},
		Verb:    "revolved",
		Needs:   ops.Faces | ops.Edges,
		Keeps:   ops.Closed,
		Run:     revolve,
	})
}

func revolve(c *ops.Context, p revolveParams) error {
	if p.Angle == 0 {
		return errors.New("an angle of 0 would make walls with no area")
	}
	if math.Abs(p.Angle) > 360 && p.Pitch == 0 {
		return errors.New("without a pitch, the angle must be at most 360")
	}
	axis := geom.Unit(p.Axis)
	steps := p.Steps
	trackOf := func(e *edit.Editor, profile []mgl64.Vec3) (extrude.Track, error) {
		// An axis of turning, unlike a direction, is the same in a mirrored space.
		track, err := extrude.Revolution(profile, e.FromWorld(p.About), axis, p.Angle, steps, e.Tolerance())
		if err != nil || p.Pitch == 0 {
			return track, err
		}
		low, high := math.Inf(1), math.Inf(-1)
		for _, point := range profile {
			low = min(low, point.Dot(axis))
			high = max(high, point.Dot(axis))
		}
		if math.Abs(p.Angle) >= 360 && math.Abs(p.Pitch) <= high-low {
			return track, fmt.Errorf("the turns would run into each other; the pitch must be over %.4g", high-low)
		}
		return extrude.Rising(track, e.Direction(axis).Mul(p.Pitch*math.Abs(p.Angle)/360)), nil
	}
	if !isOnSketch(c) && p.Combine == "auto" {
		return loft(c, steps, trackOf)
	}
	return eachProfile(c, func(profile kit.Profile) error {
		for v := range profile.Sheet.Verts() {
			radius := profile.Sheet.Position(v).Sub(p.About).Cross(axis).Len()
			steps = max(steps, curve.Steps(radius, mgl64.DegToRad(p.Angle), kit.ToleranceFor(c, profile.Size())))
		}
		return alongTrack(c, profile, steps, kit.Outcome{Combine: p.Combine, Keep: p.Keep}, trackOf)
	})
}

// loft carries the faces to act on, or the selected open edges, along a track.
func loft(c *ops.Context, steps int, trackOf trackMaker) error {
	return c.Reshape(facesOrEdges(c), func(m *editor.Mesh) error {
		e := kit.Draft(m)
		part := m.Selected()
		profile := e.Points(part.Vertices(e.Old))
		track, err := trackOf(e, profile)
		if err != nil {
			return err
		}
		if err := kit.RefuseOversize(float64(len(profile))*float64(steps), kit.EditedFace.On(e.Old)); err != nil {
			return err
		}
		if part.Edges != nil {
			err = extrude.SweepEdges(e, part.Edges, track)
		} else {
			err = extrude.Sweep(e, part.Faces, track)
		}
		if track.Loop || part.Edges != nil {
			part.Faces = e.Added()
		}
		m.Leave(scene.FaceMode, part)
		return err
	})
}
