// Package brushes registers the operations that sculpt and paint by strokes.
package brushes

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type vec = mgl64.Vec3

// touch is where a brush meets an object.
type touch struct {
	nearest.Placed
	object   scene.Handle
	point    vec
	triangle nearest.Triangle
}

// objects is a scene or a draft.
type objects interface {
	Object(scene.Handle) scene.Object
	World(scene.Handle) mgl64.Mat4
}

// touchNear finds the nearest point of some objects, each of which has the mesh that meshOf gives.
func touchNear(
	s objects, among []scene.Handle, p vec, meshOf func(scene.Handle) (*mesh.Mesh, error),
) (best touch, err error) {
	reach := math.MaxFloat64
	for _, h := range among {
		placed := nearest.Placed{World: s.World(h)}
		if placed.Mesh, err = meshOf(h); err != nil {
			return best, err
		}
		if at, in, found := placed.Closest(p, reach); found {
			best = touch{placed, h, at, in}
			reach = at.Sub(p).Len()
		}
	}
	if best.Mesh == nil {
		return best, errors.New("there is no face to touch")
	}
	return best, nil
}

func cageNear(c *ops.Context, p vec) (touch, error) {
	return touchNear(c, kit.SelectedObjects(c), p, func(h scene.Handle) (*mesh.Mesh, error) {
		return c.Object(h).Mesh, nil
	})
}

// eachDab tells of progress, and warns if dab never reports that it has reached anything.
func eachDab(c *ops.Context, points []vec, dab func(vec) (bool, error)) error {
	reachedAny := false
	for i, p := range points {
		if err := c.Progress(float64(i) / float64(len(points))); err != nil {
			return err
		}
		reached, err := dab(p)
		if err != nil {
			return err
		}
		reachedAny = reachedAny || reached
	}
	if !reachedAny {
		c.Warn(command.NothingInReach)
	}
	return nil
}
