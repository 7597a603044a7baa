package pick

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Window is a rectangle in the world, and the eye that looks through it.
type Window struct {
	Eye                mgl64.Vec3
	Corner, Across, Up mgl64.Vec3
	Parallel           bool // sight runs at right angles to the rectangle, from as far back as need be
	Through            bool // faces hide nothing
	BackFaces          bool // faces can be seen from behind
}

// Select returns what can be seen through w: vertices, edges with both ends in it, faces with their middle in it, or
// objects with a vertex in it. It leaves out hidden and locked objects.
//
// It needs no index. It bins the points in a grid and tests each triangle against those that it covers, so it costs
// what lies in the window, and is exact.
func (w Window) Select(s *scene.Scene, mode scene.Mode) ([]scene.Part, error) {
	depth := w.Corner.Sub(w.Eye)
	origin := w.Eye
	if normal := w.Across.Cross(w.Up); w.Parallel {
		depth = geom.Unit(normal).Mul(math.Copysign(1, normal.Dot(depth)))
		origin = w.Corner
	}
	frame := mgl64.Mat4FromCols(w.Across.Vec4(0), w.Up.Vec4(0), depth.Vec4(0), origin.Vec4(1))
	if geom.Det(&frame) == 0 {
		return nil, errors.New("the window has no area as seen from the eye")
	}
	b := boxing{Window: w, scene: s, fromWorld: geom.Inverse(&frame)}
	b.eachFace(func(o *boxed, f mesh.Face) { b.gather(o, f, mode) })
	if !w.Through && len(b.points) > 0 {
		b.bin()
		b.eachFace(b.hide)
	}
	var parts []scene.Part
	for _, p := range b.points {
		if p.hidden {
			continue
		}
		if len(parts) == 0 || parts[len(parts)-1].Object != p.object {
			parts = append(parts, scene.Part{Object: p.object})
		}
		switch part, m := &parts[len(parts)-1], s.Object(p.object).Mesh; mode {
		case scene.FaceMode:
			part.Faces = append(part.Faces, m.FaceOf(p.corner))
		case scene.EdgeMode:
			part.Edges = append(part.Edges, m.EdgeAt(p.corner))
		case scene.VertexMode:
			part.Verts = append(part.Verts, m.VertOf(p.corner))
		}
	}
	return scene.Select(mode, parts...).Parts(), nil
}

// boxing works in the window's space, where the rectangle is the unit square and z is depth.
type boxing struct {
	Window
	scene     *scene.Scene
	fromWorld mgl64.Mat4
	points    []candidate
	side      int
	starts    []int32 // of each cell of the grid, in binned
	binned    []int32
	polygon   mesh.Polygon
}

type candidate struct {
	at     mgl64.Vec3
	object scene.Handle
	corner mesh.Corner
	hidden bool
}

type boxed struct {
	scene.Object
	handle   scene.Handle
	toWindow mgl64.Mat4
	mirrored bool
}

func (b *boxing) flat(p mgl64.Vec3) (at mgl64.Vec2, ahead bool) {
	if b.Parallel {
		return p.Vec2(), true
	}
	return mgl64.Vec2{p[0] / p[2], p[1] / p[2]}, p[2] > 0
}

func (b *boxing) inside(p mgl64.Vec3) bool {
	at, ahead := b.flat(p)
	return ahead && min(at[0], at[1]) >= 0 && max(at[0], at[1]) <= 1
}

// cover returns the part of the unit square that some points may cover.
func (b *boxing) cover(points ...mgl64.Vec3) (low, high mgl64.Vec2, overlaps bool) {
	seen := mesh.EmptyBox()
	behind := 0
	for _, p := range points {
		at, ahead := b.flat(p)
		seen.Add(at.Vec3(0))
		if !ahead {
			behind++
		}
	}
	if behind > 0 {
		return mgl64.Vec2{}, mgl64.Vec2{1, 1}, behind < len(points)
	}
	return seen.Min.Vec2(), seen.Max.Vec2(), max(seen.Min[0], seen.Min[1]) <= 1 && min(seen.Max[0], seen.Max[1]) >= 0
}

// eachFace visits the faces that may be in the window, with b.polygon holding each in the window's space.
func (b *boxing) eachFace(visit func(*boxed, mesh.Face)) {
	for h, object := range b.scene.Objects() {
		if !b.scene.Visible(h) || object.Locked {
			continue
		}
		o := boxed{Object: object, handle: h, toWindow: b.fromWorld.Mul4(b.scene.World(h))}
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
func (b *boxing) sight(p mgl64.Vec3) Ray {
	if b.Parallel {
		return Ray{Origin: p, Direction: mgl64.Vec3{0, 0, -1}, BackFaces: true}
	}
	return Ray{Origin: p, Direction: p.Mul(-1), BackFaces: true}
}

func (b *boxing) shows(o *boxed, points []mgl64.Vec3) bool {
	return b.BackFaces || b.Through || geom.VectorArea(points).Dot(b.sight(points[0]).Direction) > 0 != o.mirrored
}

func (b *boxing) gather(o *boxed, f mesh.Face, mode scene.Mode) {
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
		if next := points[(i+1)%len(points)]; mode != scene.EdgeMode && b.inside(p) {
			add(p, i)
		} else if e := o.Mesh.EdgeAt(first + mesh.Corner(i)); b.inside(p) && b.inside(next) && e.A != e.B {
			add(p.Add(next).Mul(0.5), i)
		}
	}
}

func (b *boxing) cell(x float64) int {
	return int(mgl64.Clamp(x*float64(b.side), 0, float64(b.side-1)))
}

// bin sorts the points into the grid, and hides those that the floor does.
func (b *boxing) bin() {
	b.side = 1 + int(math.Sqrt(float64(len(b.points))/4))
	b.starts, b.binned = make([]int32, b.side*b.side+1), make([]int32, len(b.points))
	cellOf := func(p candidate) int {
		at, _ := b.flat(p.at)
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
	if b.scene.HasFloor() {
		const half = scene.FloorSize / 2
		b.polygon = mesh.Polygon{Triangles: [][3]int32{{0, 1, 2}, {0, 2, 3}}}
		for _, p := range []mgl64.Vec3{{-half, 0, -half}, {-half, 0, half}, {half, 0, half}, {half, 0, -half}} {
			b.polygon.Points = append(b.polygon.Points, geom.Point(&b.fromWorld, p))
		}
		backFaces := b.BackFaces
		b.BackFaces = false // the floor is only ever there from above
		b.hide(&boxed{mirrored: geom.Det(&b.fromWorld) < 0}, mesh.NoFace)
		b.BackFaces = backFaces
	}
}

// hide marks the points that the face in b.polygon stands in front of.
func (b *boxing) hide(o *boxed, f mesh.Face) {
	for _, t := range b.polygon.Triangles {
		corners := [3]mgl64.Vec3{b.polygon.Points[t[0]], b.polygon.Points[t[1]], b.polygon.Points[t[2]]}
		low, high, overlaps := b.cover(corners[:]...)
		if !overlaps || !b.shows(o, corners[:]) {
			continue
		}
		touching := 1e-7 // a point is not hidden by a face that it lies on
		if b.Parallel {
			touching *= b.Across.Len()
		}
		for y := b.cell(low[1]); y <= b.cell(high[1]); y++ {
			for _, i := range b.binned[b.starts[y*b.side+b.cell(low[0])]:b.starts[y*b.side+b.cell(high[0])+1]] {
				p := &b.points[i]
				if p.hidden {
					continue
				}
				if t := b.sight(p.at).triangle(corners[0], corners[1], corners[2]); t > touching && (t < 1 || b.Parallel && !math.IsInf(t, 1)) {
					p.hidden = p.object != o.handle || o.Mesh.FaceOf(p.corner) != f
				}
			}
		}
	}
}
