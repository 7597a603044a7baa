package command

import (
	"fmt"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/crossing"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// mostFacesWatched bounds the cost of looking for crossings after an edit. One that changes more of a mesh is left to
// the print checks.
const mostFacesWatched = 20_000

// warnOfCrossings tells of each solid that an edit has made pass through itself. It looks only near what changed.
func (c *Call) warnOfCrossings(after *scene.Scene) {
	tell := c.Session.Output.Defect
	if tell == nil {
		tell = c.Session.Output.Warn
	}
	if tell == nil {
		return
	}
	for _, h := range after.Changed(c.Before) {
		if !c.Before.Has(h) || !after.Has(h) {
			continue
		}
		o := after.Object(h)
		crossed := c.newCrossings(c.Before.Object(h).Mesh, o.Mesh)
		if len(crossed) == 0 {
			continue
		}
		world := after.World(h)
		at := geom.Point(&world, geom.Mean(o.Mesh.AppendPoints(nil, crossed[0])))
		tell(fmt.Sprintf("%s now passes through itself, "+
			"at the face round (%.4g, %.4g, %.4g) and %d more; union mends that",
			o.Name, at[0], at[1], at[2], len(crossed)-1))
	}
}

// newCrossings finds none if the faces that changed had any before.
func (c *Call) newCrossings(old, m *mesh.Mesh) []mesh.Face {
	if m == old || !old.Counts().Closed() || !m.Counts().Closed() {
		return nil
	}
	changed, related := m.ChangedFaces(old)
	replaced := changed
	if !related && m.Counts().Faces <= mostFacesWatched && old.Counts().Faces <= mostFacesWatched {
		changed, replaced = slices.Collect(m.Faces()), slices.Collect(old.Faces())
	}
	if len(changed) > mostFacesWatched {
		return nil
	}
	// These fail only once the user has cancelled, and then the edit is done already.
	proceed := func(float64) error { return c.cancelled() }
	crossed, _ := crossing.Through(m, changed, proceed)
	if len(crossed) == 0 {
		return nil
	}
	if earlier, _ := crossing.Through(old, replaced, proceed); len(earlier) > 0 {
		return nil
	}
	return crossed
}
