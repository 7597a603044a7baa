package offset

import (
	"math"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/contour"
	"github.com/scorp/scorp/internal/model/decimate"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/untangle"
	"github.com/scorp/scorp/mesh"
)

// gridSpacing is never over the distance, so that no cell holds both the inner offset and the outer. It reports false
// if that takes too many cells.
func (j *job) gridSpacing() (spacing float64, ok bool) {
	const usualSquares, mostSquares = 30_000, 500_000 // that cover the surface
	reach := math.Abs(j.distance)
	area := j.Mesh.Area(j.World) + 4*math.Pi*math.Pow(max(0, j.distance), 2)
	spacing = min(0.9*reach, math.Sqrt(area/usualSquares))
	return spacing, area/(spacing*spacing) <= mostSquares
}

// byField contours the distance from the walls. Without openings, that has one surface on each side of them, and only
// the one that is seeded is followed.
func (j *job) byField(spacing float64) (Result, error) {
	reach := math.Abs(j.distance)
	way := math.Copysign(1, j.distance)
	box := boxtree.Grown(j.Mesh.Box().Transformed(j.Linear()), reach+2*spacing)
	grid := contour.New(contour.Field{
		Origin:  box.Min.Sub(vec{0.37, 0.41, 0.43}.Mul(spacing)), // off the planes that a design has faces in
		Spacing: spacing,
		Depth:   func(p vec) float64 { return way * (reach - j.walls.Closest(p).Distance) },
		Locate:  interpolate,
	})
	j.seed(grid)
	data, err := grid.Surface(j.Progress)
	if err != nil {
		return Result{}, err
	}
	for i, p := range data.Positions {
		data.Positions[i] = j.ToLocal(p)
	}
	m, err := mesh.Build(data)
	if err == nil && len(data.Positions) > 0 {
		m, err = j.simplified(m)
	}
	if err == nil {
		m, err = j.dressed(m, j.Mesh, j.walls)
	}
	if err == nil && len(j.open) > 0 {
		m, err = j.insideOf(m)
	}
	if err != nil {
		return Result{}, err
	}
	return Result{Mesh: m, Grid: spacing}, nil
}

func interpolate(solid, empty contour.Sample) vec {
	const margin = 0.02
	share := max(margin, min(1-margin, solid.Depth/(solid.Depth-empty.Depth)))
	return geom.Lerp(solid.At, empty.At, share)
}

// seed tries points all over the walls, each moved by the distance, and keeps those that no other wall is nearer to.
func (j *job) seed(grid *contour.Grid) {
	reach := math.Abs(j.distance)
	tried := map[[3]int32]bool{}
	try := func(p vec) {
		cell := p.Sub(grid.Origin).Mul(0.5 / grid.Spacing)
		key := [3]int32{int32(cell[0]), int32(cell[1]), int32(cell[2])}
		if tried[key] {
			return
		}
		tried[key] = true
		if _, isNearer := j.walls.Within(p, reach-grid.Spacing/4); !isNearer && j.isInside(p) == (j.distance < 0) {
			grid.Seed(p)
		}
	}
	var polygon mesh.Polygon
	for f := range j.Mesh.Faces() {
		if j.open[j.Of(f)] {
			continue
		}
		j.Mesh.Triangulate(f, &polygon)
		move := j.FaceNormal(f).Mul(j.distance)
		for _, t := range polygon.Triangles {
			var corners [3]vec
			for k := range corners {
				corners[k] = j.FromLocal(polygon.Points[t[k]]).Add(move)
			}
			geom.Scatter(corners, 2*grid.Spacing, try)
		}
	}
}

// simplified thins the many small triangles of a contour out.
func (j *job) simplified(m *mesh.Mesh) (*mesh.Mesh, error) {
	const share = 6
	fewer, err := decimate.To(edit.Begin(m, j.World), m.Counts().Faces/share, j.Progress)
	if err != nil || !fewer.Counts().Closed() {
		return m, err
	}
	if len(j.open) > 0 {
		return untangle.Wrapped(fewer, j.Progress)
	}
	return untangle.Solid(fewer, j.Progress)
}

// insideOf is what is left of the solid without the walls. With openings, the contour wraps those on both sides.
func (j *job) insideOf(walls *mesh.Mesh) (*mesh.Mesh, error) {
	boolean.MarkOverlapFree(walls)
	return boolean.Locally(boolean.Difference, j.Mesh, walls, j.Progress)
}
