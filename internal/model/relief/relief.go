// Package relief makes solids of outlines that lie on a surface.
package relief

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

// Centred gives the lines of some contours about the origin, scaled, and turned by some degrees.
func Centred(contours [][]planar.Point, scale, degrees float64) (lines []curve.Segment) {
	for _, contour := range contours {
		lines = append(lines, curve.Polygon(contour...)...)
	}
	box := curve.BoxOf(lines...)
	middle := curve.Lerp(box.Min, box.Max, 0.5)
	place := func(p planar.Point) planar.Point {
		return curve.Turned(p.Sub(middle).Mul(scale), mgl64.DegToRad(degrees))
	}
	for i, line := range lines {
		lines[i] = curve.Line(place(line.From), place(line.To))
	}
	return lines
}

// Ground is a surface that a plane is laid on.
type Ground struct {
	// At gives the place of a point of the plane, at a height. It reports false beyond the surface.
	At func(p planar.Point, height float64) (vec, bool)
	// Folds are the lines along which it bends.
	Folds []curve.Segment
	// Sag is how far what is laid on it may stray from the surface.
	Sag float64
}

// Flat is a plane.
func Flat(frame planar.Frame) Ground {
	return Ground{At: func(p planar.Point, height float64) (vec, bool) {
		return frame.Lift(p).Add(frame.Normal.Mul(height)), true
	}}
}

// folds crosses a box with lines along a unit way, a step apart.
func folds(box curve.Box, way planar.Point, step float64) (lines []curve.Segment) {
	reach := box.Size()
	for i := -math.Ceil(reach / 2 / step); i*step <= reach/2; i++ {
		middle := curve.Left(way).Mul((i + foldPhase) * step)
		lines = append(lines, curve.Line(middle.Sub(way.Mul(reach)), middle.Add(way.Mul(reach))))
	}
	return lines
}

// foldPhase keeps folds off the middle, where letters have corners.
const foldPhase = 0.382

// Wrapped is a cylinder that a frame touches, and keeps lengths. Its radius is negative if it is hollow.
func Wrapped(frame planar.Frame, axis vec, radius, sag, tolerance float64, box curve.Box) (Ground, error) {
	along := planar.Point{axis.Dot(frame.U), axis.Dot(frame.V)}
	round := curve.Left(along)
	size := box.Max.Sub(box.Min)
	if math.Abs(round[0])*size[0]+math.Abs(round[1])*size[1] >= 2*math.Pi*math.Abs(radius) {
		return Ground{}, errors.New("it is longer than the way round the cylinder")
	}
	step := 2 * math.Pi * math.Abs(radius) / float64(curve.Steps(math.Abs(radius), 2*math.Pi, tolerance))
	side := frame.Lift(round).Sub(frame.Origin)
	at := func(p planar.Point, h float64) (vec, bool) {
		outward := func(fold float64) vec {
			sin, cos := math.Sincos((fold + foldPhase) * step / radius)
			return frame.Normal.Mul(cos).Add(side.Mul(sin))
		}
		place := p.Dot(round)/step - foldPhase
		fold := math.Floor(place)
		chord := outward(fold).Add(outward(fold + 1).Sub(outward(fold)).Mul(place - fold))
		onAxis := frame.Origin.Sub(frame.Normal.Mul(radius)).Add(axis.Mul(p.Dot(along)))
		return onAxis.Add(chord.Mul(radius + h)), radius*(radius+h) > 0
	}
	return Ground{At: at, Folds: folds(box, along, step), Sag: sag + tolerance}, nil
}

// Draped is a surface of some height over a frame.
func Draped(frame planar.Frame, box curve.Box, heightAt func(planar.Point) (float64, bool)) Ground {
	const cells = 64 // across the box
	step := box.Size() / cells
	g := Ground{Sag: step / 16}
	g.Folds = append(folds(box, planar.Point{1, 0}, step), folds(box, planar.Point{0, 1}, step)...)
	g.At = func(p planar.Point, height float64) (vec, bool) {
		ground, found := heightAt(p)
		return frame.Lift(p).Add(frame.Normal.Mul(ground + height)), found
	}
	return g
}

// Solid lies between two heights over a ground, wherever some lines wind round.
func Solid(lines []curve.Segment, g Ground, low, high float64) (*mesh.Mesh, error) {
	size := curve.BoxOf(lines...).Size()
	a, err := curve.Arrange(slices.Concat(lines, g.Folds), size, 1e-6*size)
	if err != nil {
		return nil, err
	}
	shape := curve.NewShape(lines, false, size)
	cells := slices.DeleteFunc(a.Cells, func(c curve.Cell) bool { return !shape.Holds(c.Inside) })
	var d mesh.Data
	bottoms := map[int32]mesh.Vert{} // each has its top after it
	isOnGround := true
	bottomOf := func(v int32) mesh.Vert {
		if _, isMade := bottoms[v]; !isMade {
			bottoms[v] = mesh.Vert(len(d.Positions))
			for _, height := range []float64{low, high} {
				p, found := g.At(a.Points[v], height)
				d.Positions = append(d.Positions, p)
				isOnGround = isOnGround && found
			}
		}
		return bottoms[v]
	}
	add := func(verts ...mesh.Vert) {
		var points []vec
		for _, v := range verts {
			points = append(points, d.Positions[v])
		}
		if geom.IsFlat(points, 1e-9*size) {
			d.AddFace(verts...)
			return
		}
		for _, t := range geom.Triangulate(nil, points) {
			d.AddFace(verts[t[0]], verts[t[1]], verts[t[2]])
		}
	}
	for _, cell := range cells {
		for _, face := range planar.Faces(cell.Edges, func(v int32) planar.Point { return a.Points[v] }) {
			var bottom, top []mesh.Vert
			for _, v := range face {
				bottom = append(bottom, bottomOf(v))
				top = append(top, bottomOf(v)+1)
			}
			slices.Reverse(bottom)
			add(bottom...)
			add(top...)
		}
	}
	for _, e := range a.Outline(cells...) {
		add(bottomOf(e[0]), bottomOf(e[1]), bottomOf(e[1])+1, bottomOf(e[0])+1)
	}
	if !isOnGround {
		return nil, errors.New("it does not fit on that surface; make it smaller or shallower")
	}
	return mesh.Build(d)
}
