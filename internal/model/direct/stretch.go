package direct

import (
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

// Stretch moves all that lies on one side of a plane along its unit normal, and fills or takes out the slab between. It
// also lists the surfaces whose shape that spoils, since they cross the slab and do not run along the normal.
func (p *Part) Stretch(distance float64, point, normal vec) (m *mesh.Mesh, spoilt []*surface, err error) {
	plane := analytic.Shape{Kind: analytic.Plane, Point: point, Axis: normal}
	slabBottom := min(0, distance)
	motions := map[*surface]motion{}
	for _, s := range p.SpansAlong(&plane) {
		switch {
		case s.Low > p.Slack || s.Low > -p.Slack && s.High > p.Slack:
			motions[s.Surface] = motion{shift: normal.Mul(distance)}
		case s.High > slabBottom+p.Slack && !s.RunsAlong(normal):
			spoilt = append(spoilt, s.Surface)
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
	if err != nil {
		return nil, nil, err
	}
	return p.newJob(motions).knowing(m, inOrder(motions)), spoilt, nil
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
	m = e.Commit()
	if joined == nil {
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
