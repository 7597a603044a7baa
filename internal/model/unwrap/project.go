package unwrap

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Projection gives the UVs of a face from its points and its normal, in the world's axes, about some middle.
type Projection func(points []mgl64.Vec3, normal mgl64.Vec3) []planar.Point

// Project gives faces UVs by a projection about their middle. size is the length that a texture spans.
func Project(e *edit.Editor, faces []mesh.Face, by Projection, size float64) {
	box := mesh.EmptyBox()
	pointsOf := func(f mesh.Face) []mgl64.Vec3 {
		points := e.Points(e.Old.AppendVerts(nil, f))
		for i, p := range points {
			points[i] = e.Direction(p)
			box.Add(points[i])
		}
		return points
	}
	for _, f := range faces {
		pointsOf(f)
	}
	middle := box.Centre()
	extent := box.Size()
	size = cmp.Or(size, max(extent[0], extent[1], extent[2]), 1)
	for _, f := range faces {
		points := pointsOf(f)
		for i, p := range points {
			points[i] = p.Sub(middle).Mul(1 / size)
		}
		for i, uv := range by(points, e.Direction(e.Facing(f))) {
			setUV(e, e.Old.FirstCorner(f)+mesh.Corner(i), uv.Add(planar.Point{0.5, 0.5}))
		}
	}
}

// Plane projects against a unit direction, upright as seen from there.
func Plane(from mgl64.Vec3) Projection {
	frame := planar.FrameOf(mgl64.Vec3{}, from)
	return func(points []mgl64.Vec3, _ mgl64.Vec3) []planar.Point { return frame.FlattenAll(points) }
}

// Box projects each face along the axis that it most nearly faces.
func Box(points []mgl64.Vec3, normal mgl64.Vec3) []planar.Point {
	k := 0
	for other := range normal {
		if math.Abs(normal[other]) > math.Abs(normal[k])+1e-6 {
			k = other
		}
	}
	var axis mgl64.Vec3
	axis[k] = math.Copysign(1, normal[k])
	return Plane(axis)(points, normal)
}

// Cylinder wraps a texture once round a unit axis. Faces that look along that are projected flat.
func Cylinder(axis mgl64.Vec3) Projection {
	frame := planar.FrameOf(mgl64.Vec3{}, axis)
	return func(points []mgl64.Vec3, normal mgl64.Vec3) []planar.Point {
		if along := normal.Dot(axis); math.Abs(along) > 0.95 {
			return Plane(axis.Mul(math.Copysign(1, along)))(points, normal)
		}
		// Angles are taken from the face's middle, so that none stretches back across the seam.
		middle := frame.Flatten(geom.Mean(points))
		uvs := frame.FlattenAll(points)
		for i, p := range uvs {
			turn := math.Atan2(middle[1], middle[0]) + math.Atan2(planar.Cross(middle, p), middle.Dot(p)+1e-12)
			uvs[i] = planar.Point{turn / (2 * math.Pi), points[i].Dot(axis)}
		}
		return uvs
	}
}
