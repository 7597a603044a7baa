package workbench

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/section"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/check"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

var (
	faultColour   = color.NRGBA{255, 60, 60, 255}
	overlapColour = color.NRGBA{255, 30, 30, 110}
)

// The most that are drawn, so that the view stays quick.
const mostFaultLines, mostPainted = 200_000, 300_000

// marks show on the model what the checks have found. They are only appended to, so a copy stays as it is.
type marks struct {
	lines, paint, ghosts []view.Vertex
	overlaps             []placedMesh
}

type placedMesh struct {
	mesh  *mesh.Mesh
	world mgl64.Mat4
}

func (k *marks) add(s *scene.Scene, found *check.Finding) {
	for _, part := range found.Selection.Parts() {
		m := s.Object(part.Object).Mesh
		world := s.World(part.Object)
		edges := part.Edges
		if found.Paint.A > 0 {
			k.paint = appendPaint(k.paint, m, &world, part.Faces, found.Paint)
		} else if found.Fix != "" {
			edges = append(outlinesOf(m, part.Faces), edges...)
		}
		for _, e := range edges[:min(len(edges), mostFaultLines-len(k.lines)/2)] {
			k.lines = appendEdge(k.lines, m, &world, e, faultColour)
		}
	}
	for _, overlap := range found.Overlaps {
		k.addOverlap(s, overlap)
	}
}

// addOverlap marks it on each of the two parts, if they stand apart on the bed.
func (k *marks) addOverlap(s *scene.Scene, o check.Overlap) {
	worlds := []mgl64.Mat4{s.World(o.Objects[0]).Mul4(o.Places[0]), s.World(o.Objects[1]).Mul4(o.Places[1])}
	if worlds[0].ApproxFuncEqual(worlds[1], func(a, b float64) bool { return mgl64.Abs(a-b) < 1e-6 }) {
		worlds = worlds[:1]
	}
	for _, world := range worlds {
		k.ghosts = appendPaint(k.ghosts, o.Mesh, &world, slices.Collect(o.Mesh.Faces()), overlapColour)
		k.overlaps = append(k.overlaps, placedMesh{o.Mesh, world})
	}
}

// draw fills the overlaps where a section cuts them. The plane may be nil.
func (k *marks) draw(o *view.Overlay, cut *geom.Plane) {
	o.BoldLines = append(o.BoldLines, k.lines...)
	o.Paint = k.paint
	if cut == nil {
		o.Ghosts = k.ghosts
		return
	}
	for _, overlap := range k.overlaps {
		o.Triangles = append(o.Triangles, section.CapOf(overlap.mesh, overlap.world, *cut, faultColour)...)
	}
}

func outlinesOf(m *mesh.Mesh, faces []mesh.Face) []mesh.Edge {
	var edges []mesh.Edge
	for _, f := range faces {
		for c := range m.Corners(f) {
			edges = append(edges, m.EdgeAt(c))
		}
	}
	return edges
}

func appendPaint(to []view.Vertex, m *mesh.Mesh, world *mgl64.Mat4, faces []mesh.Face, c color.NRGBA) []view.Vertex {
	var polygon mesh.Polygon
	for _, f := range faces {
		if len(to) >= 3*mostPainted {
			break
		}
		m.Triangulate(f, &polygon)
		for _, triangle := range polygon.Triangles {
			for _, corner := range triangle {
				to = append(to, view.Vertex{At: geom.Point(world, polygon.Points[corner]), Colour: c})
			}
		}
	}
	return to
}

// drawBuildVolume draws the bed, and the edges of the room over it.
func drawBuildVolume(o *view.Overlay, room mesh.Box) {
	plate := color.NRGBA{120, 150, 200, 26}
	rim := color.NRGBA{120, 160, 230, 255}
	edge := color.NRGBA{120, 160, 230, 80}
	const upper = 2 // the bit of a corner's number that stands for y
	for corner := range 8 {
		for axis := range 3 {
			other := corner | 1<<axis
			colour := edge
			if other&upper == 0 {
				colour = rim
			}
			if other != corner {
				o.Lines = view.AppendLine(o.Lines, room.Corner(corner), room.Corner(other), colour)
			}
		}
	}
	sunk := mgl64.Vec3{0, -room.Size().Len() / 2000, 0} // so that it does not tint what stands on it
	for _, corner := range []int{0, 1, 5, 0, 5, 4} {
		o.Triangles = append(o.Triangles, view.Vertex{At: room.Corner(corner).Add(sunk), Colour: plate})
	}
}
