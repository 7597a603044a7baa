package direct

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/cut"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
)

// span is the range of heights that a surface covers along a direction.
type span struct {
	*surface
	low, high float64
}

func (p *Part) spansAlong(plane *analytic.Shape) []span {
	spans := make([]span, len(p.Surfaces))
	for i, s := range p.Surfaces {
		low, high := p.Heights(s, plane)
		spans[i] = span{s, low, high}
	}
	return spans
}

// Stretch moves all that lies on one side of a plane along its unit normal, and fills or takes out the slab between. It
// also lists the surfaces whose shape that spoils, since they cross the slab and do not run along the normal.
func (p *Part) Stretch(distance float64, point, normal vec) (m *mesh.Mesh, spoilt []*surface, err error) {
	plane := analytic.Shape{Kind: analytic.Plane, Point: point, Axis: normal}
	slabBottom := min(0, distance)
	motions := map[*surface]motion{}
	for _, s := range p.spansAlong(&plane) {
		switch {
		case s.low > p.Slack || s.low > -p.Slack && s.high > p.Slack:
			motions[s.surface] = motion{shift: normal.Mul(distance)}
		case s.high > slabBottom+p.Slack && !s.RunsAlong(normal):
			spoilt = append(spoilt, s.surface)
		}
	}
	if len(spoilt) == 0 && len(motions) > 0 {
		if result, err := p.inPlace(nil, motions); !isBlocked(err) {
			return result.Mesh, nil, err
		}
	}
	if distance > 0 {
		m, err = p.insertSlab(distance, &plane)
	} else {
		m, err = p.removeSlab(-distance, &plane)
	}
	return m, spoilt, err
}

func (p *Part) insertSlab(thickness float64, plane *analytic.Shape) (*mesh.Mesh, error) {
	e := edit.Begin(p.Mesh, p.World)
	above := cut.Bisect(e, plane.Point, plane.Axis)
	m := e.Commit()
	isAbove := func(f mesh.Face) bool { return sorted.Has(above, f) }
	var joined []mesh.Face // those of the shells that the plane cuts
	for _, shell := range region.Shells(m) {
		moving := sorted.Where(shell, isAbove)
		if len(moving) < len(shell) {
			joined = append(joined, moving...)
			continue
		}
		moveFaces(e, shell, plane.Axis.Mul(thickness))
	}
	if m = e.Commit(); joined == nil {
		return m, nil
	}
	options := extrude.Options{Distance: thickness, Direction: p.Direction(plane.Axis), ToWorld: p.World}
	return extrude.Faces(m, sorted.Set(joined), options)
}

func moveFaces(e *edit.Editor, faces []mesh.Face, by vec) {
	var verts []mesh.Vert
	for _, f := range faces {
		verts = e.AppendVerts(verts, f)
	}
	for _, v := range sorted.Set(verts) {
		e.Move(v, by)
	}
}

func (p *Part) removeSlab(thickness float64, plane *analytic.Shape) (*mesh.Mesh, error) {
	isSolid := p.Mesh.Counts().Closed()
	side := func(point, away vec) *edit.Editor {
		e := edit.Begin(p.Mesh, p.World)
		beyond := cut.Bisect(e, point, away)
		e.Commit()
		cut.Remove(e, beyond, away, isSolid)
		e.Commit()
		return e
	}
	staying := side(plane.OnAxis(-thickness), plane.Axis)
	moving := side(plane.Point, plane.Axis.Mul(-1))
	moveFaces(moving, slices.Collect(moving.Faces()), plane.Axis.Mul(-thickness))
	moved := moving.Commit()
	switch {
	case staying.Old.Counts().Faces == 0:
		return moved, nil
	case isSolid && moved.Counts().Faces > 0:
		return boolean.Locally(boolean.Union, staying.Old, moved, p.Progress)
	}
	staying.CopyAll(moved, mgl64.Ident4())
	return staying.Commit(), nil
}

// StretchPlane finds where along a unit direction a stretch spoils the least: the middle of the widest gap between
// holes and other features, near the upper end of it for a part that is to be shortened.
func (p *Part) StretchPlane(normal vec, distance float64) vec {
	box := p.Mesh.Box().Transformed(p.Linear())
	axis := analytic.Shape{Point: box.Centre(), Axis: normal}
	spans := p.spansAlong(&axis)
	var heights []float64
	for _, s := range spans {
		if !s.RunsAlong(normal) {
			heights = append(heights, s.low, s.high)
		}
	}
	spans = sorted.Where(spans, func(s span) bool { return !s.RunsAlong(normal) && s.high > s.low+p.Slack })
	slices.Sort(heights)

	type gap struct{ middle, width, spoilt float64 }
	best := gap{spoilt: math.Inf(1)}
	for i := 1; i < len(heights); i++ {
		g := gap{middle: (heights[i-1] + heights[i]) / 2, width: heights[i] - heights[i-1]}
		if g.width < 10*p.Slack {
			continue
		}
		for _, s := range spans {
			if s.low < g.middle && g.middle < s.high {
				g.spoilt += spoilingCost(s.surface)
			}
		}
		if cmp.Or(cmp.Compare(g.spoilt, best.spoilt), cmp.Compare(best.width, g.width+p.Slack)) < 0 {
			best = g
		}
	}
	return axis.OnAxis(best.middle + min(best.width, max(0, -distance))/2)
}

// spoilingCost is greatest for what should stay round.
func spoilingCost(s *surface) float64 {
	if s.Kind.IsCurved() && s.Concave {
		return 100
	}
	if s.Kind.IsCurved() {
		return 10
	}
	return 1
}
