// Package section works out the faces that a section plane cuts in the solids of a scene.
package section

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// segment is where a triangle crosses the plane. The solid is on its left.
type segment struct{ from, to planar.Point }

// plainColours tell apart the parts that have no colour of their own. None is red, which marks an overlap.
var plainColours = []color.NRGBA{
	{88, 190, 184, 255}, {104, 164, 220, 255}, {132, 190, 124, 255}, {224, 188, 96, 255}, {176, 140, 214, 255},
}

var outlineColour = color.NRGBA{24, 26, 32, 255}

// Caps returns the triangles that close the visible solids at a plane, and the lines round every cut.
func Caps(index *cluster.Index, plane geom.Plane) (triangles, lines []view.Vertex) {
	frame := planar.FrameOf(plane.Point, plane.Normal)
	index.Search(crossedBy(plane, mgl64.Ident4()), func(h scene.Handle, placed *cluster.Placed) float64 {
		if string(index.Scene().Object(h).Data.Value(inside.StageData)) == inside.Cage {
			return 0
		}
		segments, face := cut(placed, plane, &frame)
		for _, s := range segments {
			lines = append(lines, view.Vertex{At: frame.Lift(s.from), Colour: outlineColour})
			lines = append(lines, view.Vertex{At: frame.Lift(s.to), Colour: outlineColour})
		}
		if segments != nil && formLoops(segments) {
			colour := colourOf(index.Scene(), h, face)
			for _, p := range fill(segments) {
				triangles = append(triangles, view.Vertex{At: frame.Lift(p), Colour: colour})
			}
		}
		return 0
	})
	return triangles, lines
}

// CapOf returns the triangles that close a solid which is not in the scene.
func CapOf(m *mesh.Mesh, world mgl64.Mat4, plane geom.Plane, colour color.NRGBA) (triangles []view.Vertex) {
	frame := planar.FrameOf(plane.Point, plane.Normal)
	var segments []segment
	var polygon mesh.Polygon
	for f := range m.Faces() {
		m.Triangulate(f, &polygon)
		segments = appendCut(segments, &polygon, &world, plane, &frame)
	}
	if segments == nil || !formLoops(segments) {
		return nil
	}
	for _, p := range fill(segments) {
		triangles = append(triangles, view.Vertex{At: frame.Lift(p), Colour: colour})
	}
	return triangles
}

// formLoops reports whether as many segments end at each point as start there. That holds for a solid, and for a faulty
// one too where the plane misses its faults.
func formLoops(segments []segment) bool {
	surplus := map[planar.Point]int{}
	for _, s := range segments {
		surplus[s.from]++
		surplus[s.to]--
	}
	for _, count := range surplus {
		if count != 0 {
			return false
		}
	}
	return true
}

// crossedBy is a bound for a search, which passes over the boxes that lie to one side of a plane.
func crossedBy(plane geom.Plane, world mgl64.Mat4) func(*mesh.Box) float64 {
	return func(box *mesh.Box) float64 {
		low, high := math.Inf(1), math.Inf(-1)
		for i := range 8 {
			height := plane.Height(geom.Point(&world, box.Corner(i)))
			low, high = min(low, height), max(high, height)
		}
		if low > 0 || high < 0 {
			return math.Inf(1)
		}
		return 0
	}
}

// cut also returns one of the faces that cross.
func cut(placed *cluster.Placed, plane geom.Plane, frame *planar.Frame) (segments []segment, face mesh.Face) {
	var polygon mesh.Polygon
	placed.Set.Search(crossedBy(plane, placed.World), func(_ int, leaf *cluster.Leaf) float64 {
		for _, f := range leaf.Faces {
			placed.Set.Mesh.Triangulate(f, &polygon)
			if more := appendCut(segments, &polygon, &placed.World, plane, frame); len(more) > len(segments) {
				segments, face = more, f
			}
		}
		return 0
	})
	return segments, face
}

// appendCut moves the polygon into the world.
func appendCut(to []segment, p *mesh.Polygon, world *mgl64.Mat4, plane geom.Plane, frame *planar.Frame) []segment {
	for i, point := range p.Points {
		p.Points[i] = geom.Point(world, point)
	}
	for _, t := range p.Triangles {
		corners := [3]mgl64.Vec3{p.Points[t[0]], p.Points[t[1]], p.Points[t[2]]}
		if s, crosses := cutTriangle(corners, plane, frame); crosses {
			to = append(to, s)
		}
	}
	return to
}

// cutTriangle works each end out from below to above, so that two triangles agree exactly on the edge that they share.
func cutTriangle(corners [3]mgl64.Vec3, plane geom.Plane, frame *planar.Frame) (s segment, crosses bool) {
	crossing := func(below, above mgl64.Vec3) planar.Point {
		share := plane.Height(below) / (plane.Height(below) - plane.Height(above))
		return frame.Flatten(geom.Lerp(below, above, share))
	}
	for i, a := range corners {
		b := corners[(i+1)%3]
		aAbove := plane.Height(a) > 0
		bAbove := plane.Height(b) > 0
		switch {
		case aAbove && !bAbove:
			s.from = crossing(b, a)
			crosses = true
		case bAbove && !aAbove:
			s.to = crossing(a, b)
		}
	}
	return s, crosses
}

func colourOf(s *scene.Scene, h scene.Handle, f mesh.Face) color.NRGBA {
	m := s.Object(h).Mesh
	material, hasMaterial := s.Material(m.FaceData(f).Material)
	painted := m.CornerData(m.FirstCorner(f)).Colour
	var srgb mgl64.Vec3
	switch {
	case painted != mesh.Colour{}:
		srgb = geom.Doubles([3]float32(painted[:3]))
	case hasMaterial:
		srgb = picture.Each(picture.SRGB, material.Colour)
	default:
		return plainColours[int(h-1)%len(plainColours)]
	}
	channel := func(k int) uint8 { return uint8(math.Round(255 * mgl64.Clamp(srgb[k], 0, 1))) }
	return color.NRGBA{channel(0), channel(1), channel(2), 255}
}
