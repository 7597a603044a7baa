package unwrap

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Projection gives the UVs of a face from its points and its normal, in the world's axes, about some middle.
type Projection func(points []mgl64.Vec3, normal mgl64.Vec3) []planar.Point

// Project gives faces UVs by a projection about their middle. size is the length that a texture spans, or zero for
// their longest extent.
func Project(e *edit.Editor, faces []mesh.Face, projection Projection, size float64) {
	inWorldAxes := func(f mesh.Face) []mgl64.Vec3 {
		points := e.FacePoints(f)
		for i, p := range points {
			points[i] = e.Direction(p)
		}
		return points
	}
	box := mesh.EmptyBox()
	for _, f := range faces {
		for _, p := range inWorldAxes(f) {
			box.Add(p)
		}
	}
	if size == 0 {
		extent := box.Size()
		size = max(extent.X(), extent.Y(), extent.Z())
	}
	if size == 0 {
		size = 1
	}
	middle := box.Centre()
	textureMiddle := planar.Point{0.5, 0.5}
	for _, f := range faces {
		points := inWorldAxes(f)
		for i, p := range points {
			points[i] = p.Sub(middle).Mul(1 / size)
		}
		for i, uv := range projection(points, e.Direction(e.FaceNormal(f))) {
			setUV(e, e.Old.FirstCorner(f)+mesh.Corner(i), uv.Add(textureMiddle))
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
	const tie = 1e-6
	dominant := 0
	for axis := range normal {
		if math.Abs(normal[axis]) > math.Abs(normal[dominant])+tie {
			dominant = axis
		}
	}
	var from mgl64.Vec3
	from[dominant] = math.Copysign(1, normal[dominant])
	return Plane(from)(points, normal)
}

// Cylinder wraps a texture once round a unit axis. Faces that look along that are projected flat.
func Cylinder(axis mgl64.Vec3) Projection {
	const (
		capCosine = 0.95
		onAxis    = 1e-12 // gives a point on the axis the angle of its face's middle
	)
	frame := planar.FrameOf(mgl64.Vec3{}, axis)
	return func(points []mgl64.Vec3, normal mgl64.Vec3) []planar.Point {
		if along := normal.Dot(axis); math.Abs(along) > capCosine {
			return Plane(axis.Mul(math.Copysign(1, along)))(points, normal)
		}
		// Angles are taken from the face's middle, so that none stretches back across the seam.
		middle := frame.Flatten(geom.Mean(points))
		middleAngle := math.Atan2(middle.Y(), middle.X())
		uvs := make([]planar.Point, len(points))
		for i, point := range points {
			p := frame.Flatten(point)
			angle := middleAngle + math.Atan2(planar.Cross(middle, p), middle.Dot(p)+onAxis)
			uvs[i] = planar.Point{angle / (2 * math.Pi), point.Dot(axis)}
		}
		return uvs
	}
}
