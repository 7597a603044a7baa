package picking

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

// Window is a rectangle in the world, and the eye that looks through it.
type Window struct {
	Eye                mgl64.Vec3
	Corner, Across, Up mgl64.Vec3
	Parallel           bool // sight runs at right angles to the rectangle, from as far back as need be
	Through            bool // faces hide nothing
	BackFaces          bool // faces can be seen from behind

	Section geom.Plane // nothing above it is seen
}

// Select returns what can be seen through w: vertices, edges with both ends in it, faces with their middle in it, or
// objects with a vertex in it. It leaves out hidden and locked objects.
//
// It needs no index. It bins the points in a grid and tests each triangle against those that it covers, so it costs
// what lies in the window, and is exact.
func (w Window) Select(s *scene.Scene, mode scene.Mode) ([]scene.Part, error) {
	depth := w.Corner.Sub(w.Eye)
	origin := w.Eye
	if w.Parallel {
		normal := w.Across.Cross(w.Up)
		depth = geom.Unit(normal).Mul(math.Copysign(1, normal.Dot(depth)))
		origin = w.Corner
	}
	frame := mgl64.Mat4FromCols(w.Across.Vec4(0), w.Up.Vec4(0), depth.Vec4(0), origin.Vec4(1))
	if geom.Det(&frame) == 0 {
		return nil, errors.New("the window has no area as seen from the eye")
	}
	b := boxSelector{Window: w, scene: s, fromWorld: geom.Inverse(&frame)}
	b.Section = geom.Plane{
		Point:  geom.Point(&b.fromWorld, w.Section.Point),
		Normal: frame.Mat3().Transpose().Mul3x1(w.Section.Normal),
	}
	b.eachFace(func(o *windowObject, f mesh.Face) { b.gather(o, f, mode) })
	if !w.Through && len(b.points) > 0 {
		b.bin()
		if s.HasFloor() {
			b.hideUnderFloor()
		}
		b.eachFace(b.hide)
	}
	return b.visibleParts(mode), nil
}

// visibleParts turns the candidates that nothing hides into elements.
func (b *boxSelector) visibleParts(mode scene.Mode) []scene.Part {
	var parts []scene.Part
	for _, p := range b.points {
		if p.hidden {
			continue
		}
		if len(parts) == 0 || parts[len(parts)-1].Object != p.object {
			parts = append(parts, scene.Part{Object: p.object})
		}
		part := &parts[len(parts)-1]
		m := b.scene.Object(p.object).Mesh
		switch mode {
		case scene.FaceMode:
			part.Faces = append(part.Faces, m.FaceOf(p.corner))
		case scene.EdgeMode:
			part.Edges = append(part.Edges, m.EdgeAt(p.corner))
		case scene.VertexMode:
			part.Verts = append(part.Verts, m.VertOf(p.corner))
		}
	}
	return scene.Select(mode, parts...).Parts()
}

// boxSelector works in the window's space, where the rectangle is the unit square and z is depth.
type boxSelector struct {
	Window
	scene     *scene.Scene
	fromWorld mgl64.Mat4
	points    []candidate
	side      int     // of the grid, in cells
	starts    []int32 // of each cell of the grid, in binned
	binned    []int32 // indices of points, cell by cell
	polygon   mesh.Polygon
}

// candidate is a point that stands for an element: a vertex, or the middle of an edge or a face.
type candidate struct {
	at     mgl64.Vec3
	object scene.Handle
	corner mesh.Corner
	hidden bool
}

type windowObject struct {
	scene.Object
	handle   scene.Handle
	toWindow mgl64.Mat4
	mirrored bool
}

// project gives the place of a point on the rectangle.
func (b *boxSelector) project(p mgl64.Vec3) (at mgl64.Vec2, ahead bool) {
	if b.Parallel {
		return p.Vec2(), true
	}
	return mgl64.Vec2{p[0] / p[2], p[1] / p[2]}, p[2] > 0
}

func (b *boxSelector) inside(p mgl64.Vec3) bool {
	at, ahead := b.project(p)
	return ahead && min(at[0], at[1]) >= 0 && max(at[0], at[1]) <= 1 && b.Section.Height(p) <= 0
}

// cover returns the part of the unit square that some points may cover.
func (b *boxSelector) cover(points ...mgl64.Vec3) (low, high mgl64.Vec2, overlaps bool) {
	seen := mesh.EmptyBox()
	behind := 0
	for _, p := range points {
		at, ahead := b.project(p)
		seen.Add(at.Vec3(0))
		if !ahead {
			behind++
		}
	}
	if behind > 0 {
		return mgl64.Vec2{}, mgl64.Vec2{1, 1}, behind < len(points)
	}
	low, high = seen.Min.Vec2(), seen.Max.Vec2()
	return low, high, max(low[0], low[1]) <= 1 && min(high[0], high[1]) >= 0
}

// eachFace visits the faces that may be in the window, with b.polygon holding each in the window's space.
func (b *boxSelector) eachFace(visit func(*windowObject, mesh.Face)) {
	for h, object := range b.scene.Objects() {
		if !b.scene.Visible(h) || object.Locked {
			continue
		}
		o := windowObject{Object: object, handle: h, toWindow: b.fromWorld.Mul4(b.scene.World(h))}
		o.mirrored = geom.Det(&o.toWindow) < 0
		o.Mesh.Search(func(box mesh.Box) float64 {
			var corners [8]mgl64.Vec3
			for i := range corners {
				corners[i] = geom.Point(&o.toWindow, box.Corner(i))
			}
			if _, _, overlaps := b.cover(corners[:]...); overlaps {
				return 0
			}
			return math.Inf(1)
		}, func(f mesh.Face) float64 {
			if o.Mesh.FaceData(f).Hidden {
				return 0
			}
			o.Mesh.Triangulate(f, &b.polygon)
			for i, p := range b.polygon.Points {
				b.polygon.Points[i] = geom.Point(&o.toWindow, p)
			}
			visit(&o, f)
			return 0
		})
	}
}

// sight is the ray back from p toward the eye. Unless sight is parallel, it gets there at t = 1.
func (b *boxSelector) sight(p mgl64.Vec3) pick.Ray {
	if b.Parallel {
		return pick.Ray{Origin: p, Direction: mgl64.Vec3{0, 0, -1}, BackFaces: true}
	}
	return pick.Ray{Origin: p, Direction: p.Mul(-1), BackFaces: true}
}

// shows reports whether a polygon can be seen from the side that it turns to the eye.
func (b *boxSelector) shows(o *windowObject, points []mgl64.Vec3) bool {
	if b.BackFaces || b.Through {
		return true
	}
	facesEye := geom.VectorArea(points).Dot(b.sight(points[0]).Direction) > 0
	return facesEye != o.mirrored
}

// gather adds the candidates of the face in b.polygon.
func (b *boxSelector) gather(o *windowObject, f mesh.Face, mode scene.Mode) {
	points := b.polygon.Points
	first := o.Mesh.FirstCorner(f)
	if !b.shows(o, points) {
		return
	}
	add := func(at mgl64.Vec3, i int) {
		b.points = append(b.points, candidate{at: at, object: o.handle, corner: first + mesh.Corner(i)})
	}
	if mode == scene.FaceMode {
		if middle := geom.Mean(points); b.inside(middle) {
			add(middle, 0)
		}
		return
	}
	for i, p := range points {
		if !b.inside(p) {
			continue
		}
		if mode != scene.EdgeMode {
			add(p, i)
			continue
		}
		next := points[(i+1)%len(points)]
		if e := o.Mesh.EdgeAt(first + mesh.Corner(i)); b.inside(next) && e.A != e.B {
			add(p.Add(next).Mul(0.5), i)
		}
	}
}

func (b *boxSelector) cell(x float64) int {
	return int(mgl64.Clamp(x*float64(b.side), 0, float64(b.side-1)))
}

// bin sorts the points into a grid of about four to a cell, by counting.
func (b *boxSelector) bin() {
	b.side = 1 + int(math.Sqrt(float64(len(b.points))/4))
	b.starts = make([]int32, b.side*b.side+1)
	b.binned = make([]int32, len(b.points))
	cellOf := func(p candidate) int {
		at, _ := b.project(p.at)
		return b.cell(at[1])*b.side + b.cell(at[0])
	}
	for _, p := range b.points {
		b.starts[cellOf(p)+1]++
	}
	for i := range b.starts[1:] {
		b.starts[i+1] += b.starts[i]
	}
	next := slices.Clone(b.starts)
	for i, p := range b.points {
		b.binned[next[cellOf(p)]] = int32(i)
		next[cellOf(p)]++
	}
}

func (b *boxSelector) hideUnderFloor() {
	const half = scene.FloorSize / 2
	b.polygon = mesh.Polygon{Triangles: [][3]int32{{0, 1, 2}, {0, 2, 3}}}
	for _, p := range []mgl64.Vec3{{-half, 0, -half}, {-half, 0, half}, {half, 0, half}, {half, 0, -half}} {
		b.polygon.Points = append(b.polygon.Points, geom.Point(&b.fromWorld, p))
	}
	backFaces := b.BackFaces
	b.BackFaces = false // the floor is only ever there from above
	b.hide(&windowObject{mirrored: geom.Det(&b.fromWorld) < 0}, mesh.NoFace)
	b.BackFaces = backFaces
}

// hide marks the points that the face in b.polygon stands in front of.
func (b *boxSelector) hide(o *windowObject, f mesh.Face) {
	nearest, farthest := cluster.Touching, 1.0 // along the ray from a point to the eye
	if b.Parallel {
		nearest *= b.Across.Len()
		farthest = math.Inf(1)
	}
	for _, t := range b.polygon.Triangles {
		corners := [3]mgl64.Vec3{b.polygon.Points[t[0]], b.polygon.Points[t[1]], b.polygon.Points[t[2]]}
		low, high, overlaps := b.cover(corners[:]...)
		if !overlaps || !b.Section.Exists() && !b.shows(o, corners[:]) { // a cut hides what the backs of faces would
			continue
		}
		left, right := b.cell(low[0]), b.cell(high[0])
		for y := b.cell(low[1]); y <= b.cell(high[1]); y++ {
			row := b.starts[y*b.side:]
			for _, i := range b.binned[row[left]:row[right+1]] {
				p := &b.points[i]
				if p.hidden {
					continue
				}
				sight := b.sight(p.at)
				ray := sight.Inside(inside.Key{})
				t := ray.Triangle(corners[0], corners[1], corners[2])
				if t > nearest && t < farthest && b.Section.Height(ray.At(t)) <= 0 {
					p.hidden = p.object != o.handle || o.Mesh.FaceOf(p.corner) != f
				}
			}
		}
	}
}
