package shape

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type revolveParams struct {
	Axis  mgl64.Vec3 `default:"(0,1,0)" unit:"direction" from:"line" help:"the direction to turn round"`
	Angle float64    `default:"360" min:"-360" max:"360" unit:"angle" help:"degrees, counter-clockwise with the axis toward you"`
	Steps int        `default:"32" min:"1" help:"the number of steps"`
	About mgl64.Vec3 `unit:"length" means:"pivot" from:"spot" help:"a point of the axis"`
}

func init() {
	ops.Register(ops.Op[revolveParams]{
		Name:    "revolve",
		Doc:     "Turn a profile round an axis, as a lathe does.",
		Group:   "Shape",
		Icon:    "revolve",
		Aliases: []string{"lathe", "spin"},
		Fits:    ops.Fits{Faces: 1, Edges: 1},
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
	return loft(c, p.Steps, func(e *edit.Editor, profile []mgl64.Vec3) (extrude.Track, error) {
		// An axis of turning, unlike a direction, is the same in a mirrored space.
		return extrude.Revolution(profile, e.FromWorld(p.About), geom.Unit(p.Axis), p.Angle, p.Steps, e.Tolerance())
	})
}

// loft carries the faces to act on, or the selected open edges, along a track.
func loft(c *ops.Context, steps int, trackOf func(e *edit.Editor, profile []mgl64.Vec3) (extrude.Track, error)) error {
	return kit.Reshape(c, facesOrEdges(c), scene.FaceMode, func(e *edit.Editor, part scene.Part) (scene.Part, error) {
		profile := e.Points(part.Vertices(e.Old))
		track, err := trackOf(e, profile)
		if err != nil {
			return part, err
		}
		if err := kit.RefuseOversize(float64(len(profile))*float64(steps), kit.EditedFace.On(e.Old)); err != nil {
			return part, err
		}
		if part.Edges != nil {
			err = extrude.SweepEdges(e, part.Edges, track)
		} else {
			err = extrude.Sweep(e, part.Faces, track)
		}
		if track.Loop || part.Edges != nil {
			part.Faces = e.Added()
		}
		return part, err
	})
}
