package offset

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/dome"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/mesh"
)

// Drained drills a hole from the lowest place of each closed cavity of a hollowed part, straight through its wall.
func (p *Part) Drained(hollow *mesh.Mesh, diameter float64) (m *mesh.Mesh, err error) {
	var skin []mesh.Face
	var cavities [][]mesh.Face
	for _, shell := range region.Shells(hollow) {
		if volume, _ := region.Measure(hollow, shell); volume < 0 {
			cavities = append(cavities, shell)
		} else {
			skin = append(skin, shell...)
		}
	}
	outside := nearest.New(hollow, &p.Space, skin)
	m = hollow
	for _, cavity := range cavities {
		sump := p.sumpOf(hollow, cavity)
		drill, err := p.drill(sump, outside.Closest(sump).Point, diameter/2)
		if err == nil {
			drill, err = p.dressed(drill, hollow, outside)
		}
		if err != nil {
			return nil, err
		}
		if m, err = boolean.Locally(boolean.Difference, m, drill, p.Progress); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// sumpOf is the lowest point of a cavity. On a level floor it is the one nearest to the middle.
func (p *Part) sumpOf(m *mesh.Mesh, cavity []mesh.Face) vec {
	up := p.Direction(vec{0, 1, 0})
	var lowest vec
	bottom := math.Inf(1)
	for _, f := range cavity {
		for _, local := range m.AppendPoints(nil, f) {
			if at := p.FromLocal(local); at.Dot(up) < bottom {
				lowest = at
				bottom = at.Dot(up)
			}
		}
	}
	var floor []mesh.Face
	box := mesh.EmptyBox()
	for _, f := range cavity {
		if middle := p.FromLocal(geom.Mean(m.AppendPoints(nil, f))); middle.Dot(up) <= bottom+p.Slack {
			floor = append(floor, f)
			box = box.Join(boxtree.BoxOf(m, f))
		}
	}
	if floor == nil {
		return lowest
	}
	return nearest.New(m, &p.Space, floor).Closest(p.FromLocal(box.Centre())).Point
}

// drill is a cylinder that goes on past each of two points by its radius, to clear a curved wall.
func (p *Part) drill(from, to vec, radius float64) (*mesh.Mesh, error) {
	sides := dome.Segments(2*math.Pi, dome.Step(radius, p.Tolerance))
	cylinder, err := mesh.Build(shape.Prism(sides, radius, to.Sub(from).Len()+2*radius))
	if err != nil {
		return nil, err
	}
	cylinder = shape.Knowing(cylinder, shape.KnownCone(sides, radius, radius, to.Sub(from).Len()+2*radius))
	axis := geom.Unit(to.Sub(from))
	across := geom.Perpendicular(axis)
	place := mgl64.Mat3FromCols(p.ToLocal(across), p.ToLocal(axis), p.ToLocal(across.Cross(axis))).Mat4()
	place.SetCol(3, p.ToLocal(from.Add(to).Mul(0.5)).Vec4(1))
	return edit.Transformed(cylinder, place), nil
}
